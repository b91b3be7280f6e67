from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.files import PostFile, Record, Rejection

from .samples import BRUSSELS, as_csv, opened, read, refusal, texts

TEXTS = ['Zo moe, écht; "klaar" ermee', "Twee regels\nin één cel, €5"]
ROWS = [["id", "tekst", "auteur"], ["1234567890123456789", TEXTS[0], "Zoë"], ["2", TEXTS[1], ""]]
CLEAN = as_csv(ROWS)


def test_a_row_becomes_a_record_with_all_its_cells():
    row = ["7", "Hallo ", "an", "4/3/2024 14:30", "https://forum.example/7", "forum", "1"]
    header = ["ID", "Bericht", "Auteur", "Datum", "URL", "Platform", "ernstig"]
    moment = datetime(2024, 3, 4, 14, 30, tzinfo=BRUSSELS)
    cells = dict(zip(header, row, strict=True))
    assert read(as_csv([header, row])) == [Record(2, "Hallo", "7", "an", row[4], "forum", moment, cells)]


@pytest.mark.parametrize(
    "content",
    [
        as_csv(ROWS, ";"),
        as_csv(ROWS, "\t"),
        as_csv(ROWS, "|"),
        "sep=;\r\n" + as_csv(ROWS, ";"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\r\n", "\r"),
        "Export van het forum, maart\n\n" + as_csv(ROWS, ";"),
        "Berichten;;\nDatum:;4/3/2024;\n;;\n" + as_csv(ROWS, ";") + ";;\n",
        as_csv([[*row, "", ""] for row in ROWS]),
        as_csv([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
        as_csv([ROWS[0], ROWS[1], ROWS[0], ROWS[2][:2]]),
    ],
)
def test_files_as_people_save_them_give_the_same_posts(content):
    assert [(row.id, row.text, row.author) for row in read(content)] == [tuple(row) for row in ROWS[1:]]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert [row.row for row in read('sep=;\nTitel\n\nid;tekst\n1;"a\nb"\n\n2;c\n')] == [4, 6]


def test_a_single_column_keeps_its_commas_and_semicolons():
    assert texts('Mijn lijst\n\ntekst\nja, nee\nzo; zo\n"a\nb"\n') == ["ja, nee", "zo; zo", "a\nb"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_first_accent_may_come_late(encoding):
    assert texts(("text\n" + "gewoon een zin\n" * 20_000 + "één café\n").encode(encoding))[-1] == "één café"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", ["", "a", "ab", "abc"])
def test_emoji_survive_wherever_a_block_ends(encoding, shift):
    post = shift + "😭" * 40_000
    assert texts(f"text\n{post}\n".encode(encoding)) == [post]


def test_short_odd_utf8_is_not_taken_for_windows_1252():
    assert texts("tekst\nzwaar\n€ben ") == ["zwaar", "€ben"]


def test_a_change_of_encoding_is_refused_with_its_line():
    content = ("text\n" + "één zin\n" * 20_000).encode() + "café\n".encode("cp1252")
    assert refusal(content).startswith("Line 20002 is damaged")


@pytest.mark.parametrize("rest", ["3,c\n", '3,"c"\n'])
def test_an_unclosed_quote_is_refused_with_its_row(rest):
    message = refusal('id,text\n1,a\n2,"geheim\n' + rest)
    assert message.startswith("Row 3 has a quotation mark")
    assert "geheim" not in message


def test_two_stray_quotes_do_not_silently_merge_posts():
    merged, last = read('id,text,author\n1,"ik ben,an\n2,moe,bo\n3,klaar",cas\n4,dag,dirk\n')
    assert merged.reason.startswith("The text seems to run on")
    assert last.text == "dag"


def test_a_post_of_several_lines_with_commas_is_no_merged_row():
    assert texts('id,text\n1,"hoi,\nja, nee\n2, of 3"\n') == ["hoi,\nja, nee\n2, of 3"]


@pytest.mark.parametrize("author", ["an", ""])
def test_a_split_text_is_rejected_whole(author):
    _, split = read(f"id,text,author\n1,goed,bo\n2,ik ben moe,echt moe,{author}\n")
    assert isinstance(split, Rejection)
    assert split.reason.startswith("The row has more cells than the header")
    assert split.cells == {"id": "2", "text": "ik ben moe,echt moe", "author": author}


def test_a_cell_under_no_name_is_kept_with_its_rejected_row():
    (row,) = read("id;text;author;\n1;moe;an;notitie\n")
    assert row.cells == {"id": "1", "text": "moe;notitie", "author": "an"}


def test_a_file_can_be_read_again_after_a_preview_and_shows_progress():
    file = opened("text\n" + "gewoon een zin\n" * 5_000)
    assert next(iter(file)).row == 2
    shares = [file.progress for _row in file]
    assert len(shares) == 5_000
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < shares[2_500] < 0.8 < file.progress == 1


def test_an_upload_is_read_and_left_open():
    upload = SimpleUploadedFile("POSTS.txt", CLEAN.encode())
    assert [row.text for row in PostFile(upload, zone=BRUSSELS)] == TEXTS
    assert not upload.closed
