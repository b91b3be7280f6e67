import io
import zipfile

import pytest
from openpyxl import Workbook

from annotation.files import UnreadableFile
from learning.resources.uploads import read_entries

TERMS = ["concreet plan", "suïcidale gedachten"]
LEXICON = [("blij", 0.5), ("ellendig", -1)]


def read(kind, content, name="file.csv"):
    return read_entries(kind, io.BytesIO(content.encode() if isinstance(content, str) else content), name)


def texts(*arguments):
    return [text for text, _ in read(*arguments)]


def workbook(*rows):
    book, saved = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def zipped(files):
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "concreet plan\nsuïcidale gedachten\n",
        "Concreet  plan\r\n\r\nsuïcidale gedachten\r\nconcreet plan".encode("cp1252"),
        "# van Els\n- concreet plan\n2. suïcidale gedachten".encode("utf-16"),
        "concreet plan, suïcidale gedachten",
        "Onze lijst\n\nNr;Term;Aantal\n1;concreet plan;4\n2;suïcidale gedachten;9\n;;",
        "4\tconcreet plan\n9\tsuïcidale gedachten",
        workbook([None, "Termen"], [None, "concreet plan"], [None, "suïcidale gedachten"]),
    ],
    ids=range(7),
)
def test_term_lists_are_read_as_people_save_them(content):
    assert texts("terms", content) == TERMS


@pytest.mark.parametrize(
    "content",
    [
        "blij\t0.5\nellendig\t-1",
        "blij 0,5\nellendig −1,0",
        "blij a 0.5\nellendig a -1",
        "sep=;\nWoord;Polariteit\nblij;0,5\nellendig;-1",
        'nr,score,lemma\n1,"0,5",blij\n2,-1,ellendig',
        "Mijn lexicon\nblij,+2\nellendig,-4",
        "blij;5.0E-01\nellendig;negatief\nTotaal;-0,5",
        workbook(["blij", 0.5], ["ellendig", -1]),
    ],
    ids=range(8),
)
def test_lexicons_are_read_as_people_save_them(content):
    assert read("lexicon", content) == LEXICON


@pytest.mark.parametrize(
    ("kind", "content", "cause"),
    [
        ("lexicon", "blij,0,5\nellendig,-1,0", "unclear where"),
        ("lexicon", "word,score\nblij,0,5\nellendig,-1", "Row 2"),
        ("lexicon", "blij;1\nellendig;nan\nboos;-1", "Row 2"),
        ("lexicon", "blij;8\nellendig;2", "0 is neutral"),
        ("lexicon", "blij\nellendig", "unclear where"),
        ("terms", "plan\nDit is een heel bericht en dus helemaal geen term.", "Row 2"),
        ("terms", "%PDF-1.7", "cannot be read"),
        ("terms", "plan\n" * 1_100_000, "larger than 5 MB"),
        ("background", "kolom,andere\neen,twee", "No column"),
        ("background", zipped({"a.txt": "a" * 100_001}), "100000 characters"),
        ("transcripts", zipped({"a.txt": "hallo", "b.pdf": "%PDF-1.7"}), "b.pdf"),
    ],
    ids=range(11),
)
def test_a_file_that_could_be_misread_is_refused_with_the_cause(kind, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(kind, content)


def test_a_text_file_is_one_chat_or_many_paragraphs():
    content = "een\r\ntwee\r\n\r\ndrie"
    assert texts("transcripts", content, "chat.TXT") == ["een\ntwee\n\ndrie"]
    assert texts("background", content, "teksten.txt") == ["een\ntwee", "drie"]
    assert texts("background", "een\ntwee\n", "teksten.txt") == ["een", "twee"]
    assert texts("background", zipped({"1.txt": content, "__MACOSX/._1.txt": "\0"})) == ["een\ntwee\n\ndrie"]


def test_the_rows_of_a_chat_are_joined_without_the_speakers_names():
    content = "Gesprek;Naam;Bericht\n7;Els;Hallo\n;Jan;Dag\n8;Jan;Hoi\n7;Els;Vertel"
    assert texts("transcripts", content) == ["A: Hallo\nB: Dag\nA: Vertel", "A: Hoi"]
