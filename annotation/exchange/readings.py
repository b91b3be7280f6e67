"""A reading from a file. It may answer any part of the tree, and no answer is ever filled in for it."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from annotation.files.errors import BadRow
from annotation.posts import NewPost
from annotation.scheme import Answers, Labels, Scheme, Span
from annotation.scheme.tree import UNKNOWN, Question


@dataclass(repr=False)
class Reading:
    reader: str  # a pseudonym
    fields: dict[str, Any]  # of an Annotation


@dataclass(repr=False)
class Entry:
    """A row that can be stored."""

    row: int
    cells: dict[str, str]
    post: NewPost
    readings: list[Reading] = field(default_factory=list)
    source: str = ""  # if the file names it


def checked_labels(
    scheme: Scheme, *, text: str, answers: Answers, spans: list[Span], stated: Labels
) -> Labels:
    """The labels that follow from a reading. Raises BadRow if it is out of bounds or contradicts itself."""
    skipped = skipped_questions(scheme, answers)
    for span in spans:
        check_span(scheme, span, len(text), answers, skipped)
    known = [(task, label) for task, label in stated.items() if label is not None]
    for task in scheme.tasks:
        # With nothing but "I do not know" in its way, the scheme tells what an answer means for a task.
        if task.question in skipped or _main_answers(scheme.question[task.question], answers):
            known.append((task.id, scheme.labels(answers)[task.id]))  # type: ignore[arg-type]
    # Each task narrows the one before it: high is severe, and what is not relevant is neither.
    tasks = [task.id for task in scheme.tasks]
    yes = {one for task, label in known if label for one in tasks[: tasks.index(task) + 1]}
    no = {one for task, label in known if label is False for one in tasks[tasks.index(task) :]}
    if yes & no:
        raise BadRow(
            _("The labels say both yes and no to “%s”: mend the row or the mapping.") % min(yes & no)
        )
    return {task: task in yes if task in yes | no else None for task in tasks}


def _main_answers(question: Question, answers: Answers) -> list[str]:
    return [option.id for option in question.chosen(answers) if not option.is_tick_box]


def skipped_questions(scheme: Scheme, answers: Answers) -> set[str]:
    """The questions that the given answers lead past."""
    if answers.keys() - scheme.question.keys():
        raise BadRow(_("An annotation answers a question that the scheme does not have."))
    order = list(scheme.question)
    skipped: set[str] = set()
    for place, question in enumerate(scheme.questions):
        if question.id not in answers:
            continue
        main = _main_answers(question, answers)
        if question.id in skipped:
            raise BadRow(
                _("The earlier answers do not lead to “%s”: mend the row or the mapping.") % question.name
            )
        too_many = len(main) > 1 and (UNKNOWN in main or not question.several)
        if too_many or len(question.chosen(answers)) != len(answers[question.id]):
            raise BadRow(_("“%s” cannot have these answers: mend the row or the mapping.") % question.name)
        if main:
            following = question.following(answers)
            skipped.update(order[place + 1 : order.index(following) if following else None])
    return skipped


def check_span(scheme: Scheme, span: Span, length: int, answers: Answers, skipped: set[str]) -> None:
    if not 0 <= span["start"] < span["end"] <= length:
        raise BadRow(_("This marking is empty or lies outside the text."))
    kind = scheme.span_kind(span)
    if kind is None:
        raise BadRow(_("There is no such kind of marking."))
    if kind.question is None:
        return
    main = _main_answers(scheme.question[kind.question], answers)
    is_ruled_out = kind.question in skipped and kind.needs_question
    if is_ruled_out or (main and {*kind.agrees_with, UNKNOWN}.isdisjoint(main)):
        raise BadRow(_("The marking “%s” contradicts the answers: mend the row or the mapping.") % kind.label)
