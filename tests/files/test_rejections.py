import csv

import pytest

from annotation.files import Rejection, rejections_as_csv

from .samples import opened, read, texts


def download(**cells):
    return "".join(rejections_as_csv(list(cells), [Rejection(7, "Waarom", cells)]))


def test_the_download_has_the_original_columns_the_row_and_the_reason():
    assert download(id="1", tekst='zei "hé"') == (
        '\ufeff"id";"tekst";"vangnet_row";"vangnet_reason"\r\n"1";"zei ""hé""";"7";"Waarom"\r\n'
    )


@pytest.mark.parametrize("text", ["=1+1", "+32", "- moe", "@an hoi", "\t=1", " =1", "a,=1", "a\n=1", 'a,"=1'])
@pytest.mark.parametrize("separator", ";,")
def test_no_cell_runs_as_a_formula_whichever_separator_excel_expects(text, separator):
    rows = csv.reader(download(id="1", text=text).splitlines(keepends=True), delimiter=separator)
    assert [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@"))] == []


def test_a_long_id_is_guarded_against_rounding():
    assert '"\'1234567890123456789"' in download(id="1234567890123456789", text="a")


def test_a_mended_download_gives_the_original_post():
    file = opened("id,text,date\n1234567890123456789,@an - moe,ooit\n")
    (row,) = read("".join(rejections_as_csv(file.header, file)).replace("ooit", "4/3/2024"))
    assert (row.id, row.text, row.posted_at.month) == ("1234567890123456789", "@an - moe", 3)


def test_a_row_that_is_rejected_again_is_not_guarded_twice():
    first = download(text="=1", date="ooit")
    file = opened(first)
    assert "".join(rejections_as_csv(file.header, file)).count('"\'=1";"ooit";"2"') == 1


def test_apostrophes_in_other_files_stay():
    assert texts("text\n'=1\n") == ["'=1"]
