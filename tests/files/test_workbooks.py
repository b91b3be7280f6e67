from datetime import datetime

from .samples import BRUSSELS, as_xlsx, read, refusal, texts

POSTS = [["id", "tekst"], [1, "hallo"]]


def test_cells_keep_their_meaning_and_rows_their_number():
    moment = datetime(2024, 3, 4, 14, 30, tzinfo=BRUSSELS)
    rows = [
        [],
        ["Export"],
        ["id", "tekst", "datum", "ernstig"],
        [12, "een\ntwee", moment.replace(tzinfo=None), 1],
    ]
    (row,) = read(as_xlsx(Blad1=rows))
    assert (row.row, row.id, row.text, row.posted_at, row.cells["ernstig"]) == (
        4,
        "12",
        "een\ntwee",
        moment,
        "1",
    )


def test_a_long_id_is_kept_as_text_and_rejected_as_a_number():
    kept, rounded = read(as_xlsx(Blad1=[POSTS[0], ["1234567890123456789", "a"], [1234567890123456789, "b"]]))
    assert kept.id == "1234567890123456789"
    assert "rounded" in rounded.reason


def test_an_error_cell_is_rejected_rather_than_taken_for_an_empty_row():
    assert "for a formula" in read(as_xlsx(Blad1=[["tekst"], ["#NAME?"]]))[0].reason


def test_the_sheet_with_posts_is_found_among_others():
    assert texts(as_xlsx(Leeg=[], Uitleg=[["Lees dit eerst goed door"]], Berichten=POSTS)) == ["hallo"]


def test_two_sheets_of_posts_are_refused_rather_than_half_read():
    assert "“Maart” and “April”" in refusal(as_xlsx(Maart=POSTS, April=POSTS))


def test_a_sheet_that_goes_on_without_a_header_is_not_silently_left():
    assert "“Maart” and “Vervolg”" in refusal(as_xlsx(Maart=POSTS, Vervolg=[[2, "en nog een bericht"]]))


def test_a_damaged_workbook_is_refused():
    assert "damaged" in refusal(as_xlsx(Blad1=POSTS)[:-200])
