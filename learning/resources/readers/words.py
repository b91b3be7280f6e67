"""Term lists and polarity lexicons."""

import re
from collections import Counter
from collections.abc import Callable
from typing import BinaryIO

from django.utils.translation import gettext as _

from annotation.files import UnreadableFile
from annotation.files.columns import plain_name
from annotation.files.grid import TOP_ROWS, NumberedCells, filled
from annotation.files.lists import list_rows

MOST_WORDS, MOST_CHARACTERS = 8, 100  # in one term

_WORD_NAMES = """term termen terms woord woorden word words lemma phrase phrases trefwoord trefwoorden keyword
    keywords zoekterm zoektermen uitdrukking token form"""
_POLARITY_NAMES = "polarity polariteit score sentiment valence valentie waarde value"
_LABELS = {"positive": 1, "positief": 1, "pos": 1, "+": 1, "negative": -1, "negatief": -1, "neg": -1, "-": -1}
_LABELS |= {"neutral": 0, "neutraal": 0}
_LETTER = re.compile(r"[^\W\d_]")
_BULLET = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:[.,]\d*)?|[.,]\d+)(?:e-\d+|e\+?0+\d?)?")
_PART_OF_SPEECH = re.compile(r" [anvrb]$")  # Duoman writes "aardig a"


def read_terms(stream: BinaryIO) -> list[str]:
    rows = list_rows(stream)
    header, rows = _split_header(rows, [_WORD_NAMES])
    if header:
        column = _column_named(header, _WORD_NAMES)
    elif len(rows) == 1:  # typed on one line
        rows, column = [(rows[0][0], [cell]) for cell in rows[0][1]], 0
    else:
        column = _first_column_of_words(rows)
    terms = [_words(number, cell) for number, cells in rows if (cell := _cell(cells, column))]
    return list(dict.fromkeys(filter(_LETTER.search, terms)))


def read_lexicon(stream: BinaryIO) -> list[tuple[str, float]]:
    """Words with polarities from -1 to 1; a wider scale is narrowed to that."""
    header, rows = _split_header(_columned(list_rows(stream)), [_WORD_NAMES, _POLARITY_NAMES])
    if header:
        words, polarities = _column_named(header, _WORD_NAMES), _column_named(header, _POLARITY_NAMES)
    elif rows:
        polarities = _only_column_of_polarities(rows)
        words = _first_column_of_words(rows, besides=polarities)
        while _polarity(_cell(rows[0][1], polarities)) is None:  # a title, or a header in other words
            del rows[0]
    entries = []
    for number, cells in rows:
        polarity = _polarity(_cell(cells, polarities))
        if polarity is None or (header and filled(cells[len(header) :])):
            raise UnreadableFile(
                _("Row %(row)d does not give one polarity: write a word and a number such as -0.5.")
                % {"row": number}
            )
        entries.append((_PART_OF_SPEECH.sub("", _words(number, _cell(cells, words))), polarity))
    if entries and min(polarity for _word, polarity in entries) >= 0:
        raise UnreadableFile(_("No word has a negative polarity: use a scale on which 0 is neutral."))
    scale = max([1, *(abs(polarity) for _word, polarity in entries)])
    return [(word, polarity / scale) for word, polarity in entries if _LETTER.search(word)]


def _columned(rows: list[NumberedCells]) -> list[NumberedCells]:
    """Rows typed with a space before the number, whose decimal comma may have been taken for a separator."""
    typed = [(number, ",".join(cells).rpartition(" ")) for number, cells in rows]
    spaced = sum(_polarity(cells[0].rpartition(" ")[2]) is not None and " " in cells[0] for _n, cells in rows)
    return [(number, [word, last]) for number, (word, _s, last) in typed] if 2 * spaced > len(rows) else rows


def _split_header(rows: list[NumberedCells], needed: list[str]) -> tuple[list[str], list[NumberedCells]]:
    """A header stands above all but a title; further down, "woord" is just a word."""
    for place, (_number, cells) in enumerate(rows[:TOP_ROWS]):
        is_named = all(set(names.split()) & set(map(plain_name, cells)) for names in needed)
        if is_named and (filled(cells) > 1 or place < 3):
            return cells, [row for row in rows[place + 1 :] if row[1] != cells]
    return [], rows


def _column_named(header: list[str], names: str) -> int:
    keys = list(map(plain_name, header))
    return next(keys.index(name) for name in names.split() if name in keys)


def _first_column_of_words(rows: list[NumberedCells], besides: int = -1) -> int:
    counts = _by_column(rows, lambda cell: bool(_LETTER.search(cell)))
    return next((at for at, count in enumerate(counts) if 2 * count > len(rows) and at != besides), 0)


def _only_column_of_polarities(rows: list[NumberedCells]) -> int:
    counts = _by_column(rows, lambda cell: _polarity(cell) is not None)
    columns = [at for at, count in enumerate(counts) if 4 * count > len(rows)]
    if len(columns) != 1:
        raise UnreadableFile(
            _("It is unclear where the polarities are: add a first row that says “word” and “polarity”.")
        )
    return columns[0]


def _by_column(rows: list[NumberedCells], fits: Callable[[str], bool]) -> list[int]:
    counts = Counter(at for _number, cells in rows for at, cell in enumerate(cells) if fits(cell))
    return [counts[at] for at in range(max(counts, default=-1) + 1)]


def _cell(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _words(row: int, cell: str) -> str:
    if not cell or len(cell) > MOST_CHARACTERS or cell.count(" ") >= MOST_WORDS:
        raise UnreadableFile(
            _("Row %(row)d is no word or term: give one a row, of at most %(most)d words.")
            % {"row": row, "most": MOST_WORDS}
        )
    return _BULLET.sub("", cell).lower()


def _polarity(cell: str) -> float | None:
    cell = cell.lower().replace("−", "-").replace("–", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else _LABELS.get(cell)
