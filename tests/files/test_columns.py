import pytest

from annotation.files import UnclearColumns

from .samples import opened, read, refusal, texts


def test_headers_are_recognized_in_any_case_and_spelling():
    file = opened("Bericht-ID; TEKST ;Naam;Gebruikersnaam;Geplaatst op (lokaal);nr\n")
    assert file.columns == {
        "text": "TEKST",
        "id": "Bericht-ID",
        "author": "Gebruikersnaam",
        "posted_at": "Geplaatst op (lokaal)",
    }


@pytest.mark.parametrize(
    ("content", "header"),
    [
        ("nr;verhaal\n1;hallo, jij\n", ["nr", "verhaal"]),
        ("verhaal\nhallo, jij\nja, hoor\n", ["verhaal"]),
        ("tekst,bericht\na,b\n", ["tekst", "bericht"]),
        (",text,text\n0,a,b\n", ["(1)", "text", "text (3)"]),
        ("nr,verhaal,soort\n1,hallo,comment\n", ["nr", "verhaal", "soort"]),
    ],
)
def test_an_unclear_text_column_offers_the_header_to_choose_from(content, header):
    with pytest.raises(UnclearColumns) as caught:
        opened(content)
    assert caught.value.header == header


def test_chosen_columns_replace_recognition():
    (row,) = read("id,text,verhaal\n1,a,b\n", columns={"text": "verhaal", "author": ""})
    assert (row.text, row.id) == ("b", "")


def test_a_chosen_column_must_exist():
    assert "no column “wie”" in refusal("text\na\n", columns={"text": "text", "author": "wie"})
    assert refusal("id,text\n1,a\n", columns={"id": "id"}).startswith("Choose the column")


@pytest.mark.parametrize("content", ["1,geheim,an\n2,b,bo\n", "dit is echt heel geheim\nnog een\n"])
def test_a_file_without_a_header_is_refused_without_quoting_it(content):
    message = refusal(content)
    assert message.startswith("Row 1 does not look like a header")
    assert "geheim" not in message


def test_values_that_look_like_names_do_not_move_the_header():
    assert texts("nr,tekst,a,b\n1,eerste,x,y\n2,tweede,comment,link\n") == ["eerste", "tweede"]


def test_a_title_that_looks_like_a_name_is_no_header():
    assert texts("Berichten\nnr;tekst\n1;eerste\n") == ["eerste"]
