import pytest

from annotation.files import MAX_POST_CHARACTERS, settle

from .samples import as_csv, read


def post(**cells):
    cells = {"text": "hallo"} | cells
    return read(as_csv([cells, cells.values()]))[0]


def test_settling_gives_text_its_final_form():
    assert settle(" \0e\ud800\u0301e\u0301n\r\ntwee\rdrie 😭\n") == "één\ntwee\ndrie 😭"


@pytest.mark.parametrize("rounded", ["1,23457E+18", "1.234567890123457e+18", "1234567890123456800.0"])
@pytest.mark.parametrize("column", ["id", "author"])
def test_a_rounded_number_is_rejected(column, rounded):
    assert f"rounded the long number in column “{column}”" in post(**{column: rounded}).reason


def test_ids_that_all_end_in_zeros_were_rounded_but_one_can_by_chance():
    rows = read("id,text\n1234567890123450000,a\n1234567890987650000,b\n")
    assert ["rounded" in row.reason for row in rows] == [True, True]
    assert read("id,text\n1234567890123450000,a\n1234567890987654321,b\n")[0].id == "1234567890123450000"


@pytest.mark.parametrize(
    ("written", "meant"),
    [("12.0", "12"), ('="0012"', "0012"), ("'12", "12"), ("007", "007"), ("1e5432", "1e5432"), ("NULL", "")],
)
def test_an_id_is_the_same_however_it_was_exported(written, meant):
    assert post(id=written).id == meant


@pytest.mark.parametrize(
    ("column", "limit"),
    [("text", MAX_POST_CHARACTERS), ("id", 255), ("author", 255), ("genre", 100), ("link", 2_000)],
)
def test_a_field_may_reach_its_limit_but_not_pass_it(column, limit):
    assert getattr(post(**{column: "x" * limit}), column) == "x" * limit
    assert f"“{column}” has more than {limit} characters" in post(**{column: "x" * (limit + 1)}).reason


def test_a_row_without_text_is_rejected():
    assert post(id="1", text=" ").reason.startswith("The row has no text")


def test_a_post_that_a_spreadsheet_ran_as_a_formula_is_rejected():
    assert "for a formula" in post(text="#NAAM?").reason


def test_printing_a_record_or_rejection_shows_no_post():
    assert "geheim" not in repr([post(text="geheim"), post(text="geheim", date="ooit")])
