from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.access import Request, requires
from accounts.models import Role, User
from annotation.quality import agreement as measures
from annotation.quality.models import QualityPolicy
from annotation.quality.overlap import overlaps
from annotation.quality.pairs import Pair, blind_pairs, by_readers, count_texts
from annotation.quality.views.lists import chosen_scheme, page_of
from annotation.scheme import SCHEME, SCHEMES, Scheme

FEW_POSTS = 50


def _figures(scheme: Scheme, pairs: list[Pair]) -> dict[str, Any]:
    return {
        "scheme": scheme,
        "versions": list(SCHEMES),
        "posts": count_texts(pairs),
        "is_few": count_texts(pairs) < FEW_POSTS,
        "tasks": [measures.on_task(task, pairs) for task in SCHEME.tasks],
        "questions": measures.on_questions(scheme, pairs),
        "boxes": measures.on_boxes(scheme, pairs),
        "partings": measures.partings(scheme, pairs),
        "overlaps": overlaps(scheme, pairs),
    }


@requires(Role.STAFF)
def agreement(request: Request) -> HttpResponse:
    pairs = blind_pairs()
    shared = by_readers(pairs)
    people = User.objects.in_bulk({key for keys in shared for key in keys})
    # By name and without figures: this is no ranking of volunteers.
    readers = [(sorted((people[key] for key in keys), key=_name), len(shared[keys])) for keys in shared]
    readers.sort(key=lambda row: [_name(person) for person in row[0]])
    context = {
        **_figures(chosen_scheme(request), pairs),
        "averages": [measures.averaged_on_task(task, pairs) for task in SCHEME.tasks],
        "enough": measures.ENOUGH_SHARED,
        "page": page_of(request, readers),
        "policy": QualityPolicy.current(),
    }
    return render(request, "quality/agreement.html", context)


def _name(person: User) -> str:
    return str(person).casefold()


@requires(Role.STAFF)
def pair_agreement(request: Request, first: int, second: int) -> HttpResponse:
    people = {"first": get_object_or_404(User, pk=first), "second": get_object_or_404(User, pk=second)}
    pairs = by_readers(blind_pairs(first, second)).get((min(first, second), max(first, second)), [])
    return render(request, "quality/pair.html", {**people, **_figures(chosen_scheme(request), pairs)})
