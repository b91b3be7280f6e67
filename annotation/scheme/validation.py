from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from annotation.scheme.tree import UNKNOWN, Answers, Question, Scheme, Span


def validate(scheme: Scheme, *, text: str, answers: Answers, spans: list[Span]) -> None:
    """Raise a ValidationError keyed by question id, and by "spans.N" for the Nth span."""
    problems = dict(_answer_problems(scheme, answers))
    for number, span in enumerate(spans):
        if problem := _span_problem(scheme, span, len(text), answers):
            problems[f"spans.{number}"] = problem
    if problems:
        raise ValidationError(problems)


def _answer_problems(scheme: Scheme, answers: Answers) -> Iterator[tuple[str, str]]:
    path = {question.id: question for question in scheme.path(answers)}
    for stray in answers.keys() - path.keys():
        yield stray, _("The earlier answers do not lead to this question.")
    for question in path.values():
        if problem := _choice_problem(question, answers):
            yield question.id, problem


def _choice_problem(question: Question, answers: Answers) -> str | None:
    chosen = question.chosen(answers)
    if len(chosen) != len(answers.get(question.id, ())):
        return _("This question has no such answer, or one is given twice.")
    main = [option.id for option in chosen if not option.is_tick_box]
    if question.id not in answers or not (main or question.if_none):
        return _("This question still needs an answer.")
    if len(main) > 1 and not question.several:
        return _("This question takes one answer.")
    if len(main) > 1 and UNKNOWN in main:
        return _("“I do not know” cannot go with another answer.")
    return None


def _span_problem(scheme: Scheme, span: Span, length: int, answers: Answers) -> str | None:
    if not 0 <= span["start"] < span["end"] <= length:
        return _("This marking is empty or lies outside the text.")
    kind = scheme.span_kind(span)
    if kind is None:
        is_typed = any(known.id == span["kind"] and known.type for known in scheme.span_kinds)
        return _("This marking needs its type.") if is_typed else _("There is no such kind of marking.")
    if kind.question is None or not (kind.question in answers or kind.needs_question):
        return None
    if {*kind.agrees_with, UNKNOWN}.isdisjoint(answers.get(kind.question, ())):
        question = scheme.question[kind.question]
        needed = " / ".join(str(option.label) for option in question.options if option.id in kind.agrees_with)
        return _(
            "This marking needs the answer “%(answer)s” under %(question)s. Change the answer or remove it."
        ) % {
            "answer": needed,
            "question": question.name,
        }
    return None
