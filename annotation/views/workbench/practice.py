"""The practice round. Its answers stay in the session: they are never labels and never reach staff."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import Request, requires
from accounts.models import Role
from annotation.models import Helplines, Preferences
from annotation.practice import Exercise, compare, exercises, note_practised, skip_practice
from annotation.scheme import SCHEME, validate
from annotation.views.workbench.calls import Call
from annotation.views.workbench.state import State, render_bench


def _exercise(number: int) -> Exercise:
    if not 1 <= number <= len(exercises()):
        raise Http404
    return exercises()[number - 1]


@requires(Role.VOLUNTEER)
def resume(request: Request) -> HttpResponse:
    return redirect("exercise", Preferences.of(request.user).practised + 1)


@requires(Role.VOLUNTEER)
def exercise(request: Request, number: int) -> HttpResponse:
    state = {
        "assignment": {"text": _exercise(number).text},
        "save_to": reverse("answer_exercise", args=[number]),
    }
    return render_bench(request, "annotation/exercise.html", state, number=number, count=len(exercises()))


class Answer(Call):
    def act(self, number: int) -> State:
        reading = self.reading()
        validate(SCHEME, text=_exercise(number).text, answers=reading["answers"], spans=reading["spans"])
        self.request.session[f"exercise {number}"] = reading["answers"]
        note_practised(user=self.user, number=number)
        return {"go_to": reverse("exercise_feedback", args=[number])}


@requires(Role.VOLUNTEER)
def feedback(request: Request, number: int) -> HttpResponse:
    expected = _exercise(number)
    given = request.session.get(f"exercise {number}")
    if given is None:
        return redirect("exercise", number)
    rows = compare(given, expected.answers)
    context = {
        "number": number,
        "count": len(exercises()),
        "exercise": expected,
        "markings": [
            (SCHEME.span_kind(one), expected.text[one["start"] : one["end"]]) for one in expected.spans
        ],
        "rows": rows,
        "agrees": all(row.agrees for row in rows),
        "agrees_on_risk": SCHEME.concerns(given) == SCHEME.concerns(expected.answers)
        and SCHEME.labels(given) == SCHEME.labels(expected.answers),
        "helplines": Helplines.current(),
    }
    return render(request, "annotation/feedback.html", context)


@requires(Role.VOLUNTEER)
@require_POST
def skip(request: Request) -> HttpResponse:
    skip_practice(user=request.user)
    return redirect("annotate")
