"""A first pass over a file: what it holds, so that a person can say what its labels mean."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TypedDict

from django.utils.translation import gettext as _

from annotation.exchange.annotated_file import AnnotatedFile
from annotation.files import Rejection, UnreadableFile
from annotation.work.bulk import batches

MAX_LABELS = 300
# A column with more or longer values than these holds something else than labels, perhaps someone's words.
MAX_VALUES, MAX_LABEL_CHARACTERS = 30, 100


class Label(TypedDict):
    name: str
    count: int
    is_span: bool


class Survey(TypedDict):
    posts: int
    annotations: int  # those that need no mapping
    rejected: int
    source: str  # the first that the file names
    labels: list[Label]
    other_columns: list[str]


def survey_file(file: AnnotatedFile, progress: Callable[[float], None] = lambda share: None) -> Survey:
    survey = Survey(posts=0, annotations=0, rejected=0, source="", labels=[], other_columns=[])
    columns: defaultdict[str, Counter[str]] = defaultdict(Counter)
    on_spans: set[str] = set()
    for rows in batches(file):
        for row in rows:
            if isinstance(row, Rejection):
                survey["rejected"] += 1
                continue
            survey["posts"] += 1
            survey["annotations"] += len(row.entry.readings)
            survey["source"] = survey["source"] or row.entry.source
            for mark in (mark for marks in row.marks.values() for mark in marks):
                if not mark.column or len(columns[mark.column]) <= MAX_VALUES:
                    columns[mark.column].update(mark.names)
                on_spans.update(mark.names if mark.stretches else ())
            _check_count(len(columns[""]))
        progress(file.progress)
    for column, counts in columns.items():
        if column and (len(counts) > MAX_VALUES or max(map(len, counts)) > MAX_LABEL_CHARACTERS):
            survey["other_columns"].append(column)
        else:
            survey["labels"] += [
                Label(name=name, count=count, is_span=name in on_spans) for name, count in counts.items()
            ]
    _check_count(len(survey["labels"]))
    survey["labels"].sort(key=lambda label: (label["is_span"], label["name"].casefold()))
    return survey


def _check_count(labels: int) -> None:
    if labels > MAX_LABELS:
        raise UnreadableFile(
            _("The file has more than %d different labels: remove those that you do not need.") % MAX_LABELS
        )
