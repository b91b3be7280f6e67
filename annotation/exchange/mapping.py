"""From a file's labels to ours. A target is `task:yes`, `question:answer` or `span:kind[:type]`."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from annotation.exchange.disguises import reader_pseudonym
from annotation.exchange.marks import Mark, place
from annotation.exchange.readings import Reading, check_span, checked_labels, skipped_questions
from annotation.files.errors import BadRow
from annotation.scheme import SCHEME, Answers, Labels, Span
from annotation.scheme.tree import SpanKind

Mapping = dict[str, str]

SPAN = "span:"
TASK_NAMES = {"relevant": ["relevant"], "severe": ["severe", "ernstig"], "high": ["high", "hoog"]}
TRUTHS = {"yes": "1 1.0 1,0 true waar yes y ja j", "no": "0 0.0 0,0 false onwaar no n nee neen"}
PLAIN_COLUMNS = ("label", "labels", "cats")  # names that say nothing about their values


def span_target(kind: SpanKind) -> str:
    return SPAN + ":".join(filter(None, (kind.id, kind.type)))


def targets(*, with_spans: bool = True) -> dict[str, dict[str, str]]:
    """What a label can become, in words, by group."""
    tasks = {
        "relevant:yes": _("About suicide"),
        "relevant:no": _("Not about suicide"),
        "severe:yes": _("Severe: suicidal thoughts or worse"),
        "severe:no": _("Not severe"),
        "high:yes": _("High risk: a death wish with a plan"),
        "high:no": _("No high risk"),
    }
    spans = {_("Markings"): {span_target(kind): str(kind.label) for kind in SCHEME.span_kinds}}
    questions = {
        str(question.name): {
            f"{question.id}:{one.id}": f"{question.name}: {one.label}" for one in question.options
        }
        for question in SCHEME.questions
    }
    return (spans if with_spans else {}) | {_("The whole post"): tasks} | questions


def guess(label: str, *, is_span: bool) -> str:
    """The target that has this very name, if any. A likeness is not enough: a wrong label misleads."""
    if is_span and (target := _known_names().get((_key(label), True))):
        return target
    # An attribute of a span, such as "Post / severity: high", may speak for the whole post.
    return (
        ""
        if is_span and " / " not in label
        else _known_names().get((_key(label.split(" / ")[-1]), False), "")
    )


def _key(name: str) -> str:
    return " ".join(re.findall(r"-?\d+|[^\W_]+", name.casefold()))


@cache
def _known_names() -> dict[tuple[str, bool], str]:
    names: dict[tuple[str, bool], str] = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names |= {(_key(name), target.startswith(SPAN)): target for name, target in _names()}
    return names


def _names() -> Iterator[tuple[str, str]]:
    for task, words in TASK_NAMES.items():
        for word in words:
            yield from ((f"{column} {word}", f"{task}:yes") for column in PLAIN_COLUMNS)
            for truth, values in TRUTHS.items():
                yield from ((f"{word} {value}", f"{task}:{truth}") for value in values.split())
    for question in SCHEME.questions:
        for option in question.options:
            for column in (question.id, question.name, f"answer {question.id}"):
                yield from (
                    (f"{column} {value}", f"{question.id}:{option.id}") for value in (option.id, option.label)
                )
    for kind in SCHEME.span_kinds:
        yield from ((name, span_target(kind)) for name in (f"{kind.id} {kind.type or ''}", str(kind.label)))


def translate(reader: str, marks: list[Mark], mapping: Mapping, *, raw: str, text: str) -> Reading | None:
    """One reader's marks as a checked reading, or None if none of them is mapped."""
    chosen: set[str] = set()
    spans: list[Span] = []
    for mark in marks:
        mapped = [target for label in mark.names if (target := mapping.get(label))]
        chosen.update(mapped)
        if kinds := [target for target in mapped if target.startswith(SPAN)]:
            spans += _spans(kinds[-1], place(mark.stretches, raw=raw, text=text))
    if not chosen:
        return None
    answers, labels, skipped = _meaning(frozenset(chosen))
    for span in spans:
        check_span(SCHEME, span, len(text), answers, skipped)
    return Reading(reader_pseudonym(reader), {"answers": answers, "spans": spans, **labels})


@lru_cache(maxsize=1024)  # a file holds the same few combinations again and again
def _meaning(chosen: frozenset[str]) -> tuple[Answers, Labels, set[str]]:
    answers: Answers = {
        question.id: options
        for question in SCHEME.questions
        if (options := [option.id for option in question.options if f"{question.id}:{option.id}" in chosen])
    }
    labels = checked_labels(SCHEME, text="", answers=answers, spans=[], stated=_stated(chosen))
    return answers, labels, skipped_questions(SCHEME, answers)


def _spans(target: str, ranges: list[tuple[int, int]]) -> Iterator[Span]:
    kind, _colon, subtype = target.removeprefix(SPAN).partition(":")
    for start, end in ranges:
        span = Span(kind=kind, start=start, end=end)
        if subtype:
            span["type"] = subtype
        yield span


def _stated(chosen: frozenset[str]) -> Labels:
    stated: Labels = {}
    for task in SCHEME.tasks:
        said = [truth == "yes" for truth in TRUTHS if f"{task.id}:{truth}" in chosen]
        if len(said) > 1:
            raise BadRow(_("The labels say both yes and no to “%s”: mend the row or the mapping.") % task.id)
        stated[task.id] = said[0] if said else None
    return stated
