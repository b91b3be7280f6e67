"""How well readers agree, per task and per question, and where they part."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter

import numpy as np

from annotation.models import Annotation
from annotation.quality import coefficients
from annotation.quality.coefficients import Estimate, as_table, estimate
from annotation.quality.pairs import Pair, by_readers
from annotation.scheme import Scheme
from annotation.scheme.tree import UNKNOWN, Option, Question, Task

ENOUGH_SHARED = 10  # a pair's coefficients on fewer posts would only drag the average about

Verdict = Callable[[Annotation], Hashable | None]  # None: this reader did not say


@dataclass
class Agreement:
    """The coefficients of one table, or their means over several."""

    name: str
    posts: int
    tables: list[np.ndarray]
    is_yes_or_no: bool = True

    @cached_property
    def accuracy(self) -> Estimate | None:
        return estimate(coefficients.accuracy, *self.tables)

    @cached_property
    def f_score(self) -> Estimate | None:
        return estimate(coefficients.f_score, *self.tables) if self.is_yes_or_no else None

    @cached_property
    def kappa(self) -> Estimate | None:
        return estimate(coefficients.kappa, *self.tables)

    @cached_property
    def alpha(self) -> Estimate | None:
        return estimate(coefficients.alpha, *self.tables)


def _compare(name: object, pairs: Sequence[Pair], verdict: Verdict, is_yes_or_no: bool = True) -> Agreement:
    verdicts = [(pair, (verdict(pair.first), verdict(pair.second))) for pair in pairs]
    verdicts = [(pair, both) for pair, both in verdicts if None not in both]
    readers: dict[int, set[int | None]] = defaultdict(set)
    for pair, _ in verdicts:
        readers[pair.text] |= {pair.first.annotator_id, pair.second.annotator_id}
    counts: dict[tuple[Hashable, Hashable], float] = defaultdict(float)
    for pair, both in verdicts:
        counts[both] += 1 / (len(readers[pair.text]) - 1)
    return Agreement(str(name), len(readers), [as_table(counts)], is_yes_or_no)


def on_task(task: Task, pairs: Sequence[Pair]) -> Agreement:
    """Tasks keep their meaning from one version of the scheme to the next, so every pair counts."""
    return _compare(task.name, pairs, attrgetter(task.id))


def averaged_on_task(task: Task, pairs: Sequence[Pair]) -> Agreement:
    """The plain mean over the pairs of people who share enough posts."""
    each = (on_task(task, shared) for shared in by_readers(pairs).values())
    enough = [one for one in each if one.posts >= ENOUGH_SHARED]
    return Agreement(str(task.name), sum(one.posts for one in enough), [one.tables[0] for one in enough])


def on_questions(scheme: Scheme, pairs: Sequence[Pair]) -> list[Agreement]:
    """Where a question takes several answers, readers agree if they chose exactly the same ones."""
    pairs = [pair for pair in pairs if pair.follows(scheme.version)]
    return [
        _compare(question.name, pairs, partial(_answer, question), is_yes_or_no=False)
        for question in scheme.questions
    ]


def on_boxes(scheme: Scheme, pairs: Sequence[Pair]) -> list[Agreement]:
    """Each answer that can be ticked beside others, as a yes or no of its own."""
    pairs = [pair for pair in pairs if pair.follows(scheme.version)]
    return [
        _compare(f"{question.name}: {option.label}", pairs, partial(_is_ticked, question, option))
        for question in scheme.questions
        for option in question.options
        if (question.several or option.is_tick_box) and option.id != UNKNOWN
    ]


def _is_answered(question: Question, reading: Annotation) -> bool:
    return UNKNOWN not in reading.answers.get(question.id, [UNKNOWN])


def _answer(question: Question, reading: Annotation) -> tuple[str, ...] | None:
    if not _is_answered(question, reading):
        return None
    return tuple(option.id for option in question.chosen(reading.answers) if not option.is_tick_box)


def _is_ticked(question: Question, option: Option, reading: Annotation) -> bool | None:
    return option.id in reading.answers[question.id] if _is_answered(question, reading) else None


def partings(scheme: Scheme, pairs: Sequence[Pair]) -> list[tuple[Question, list[int]]]:
    """For each question at which disagreements began, how many did so on each task."""
    began = Counter(
        (scheme.parting(task, pair.first.answers, pair.second.answers).id, task.id)
        for pair in pairs
        for task in scheme.tasks
        if pair.follows(scheme.version)
        and {getattr(pair.first, task.id), getattr(pair.second, task.id)} == {True, False}
    )
    rows = [
        (question, [began[question.id, task.id] for task in scheme.tasks]) for question in scheme.questions
    ]
    return [(question, counts) for question, counts in rows if any(counts)]
