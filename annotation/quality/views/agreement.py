from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string

from accounts.access import Request, requires
from accounts.models import Role, User
from annotation.paging import page_of
from annotation.quality import agreement as measures
from annotation.quality.models import QualityPolicy
from annotation.quality.overlap import overlaps
from annotation.quality.pairs import Pair, blind_pairs, by_readers, count_texts
from annotation.quality.views.schemes import chosen_scheme
from annotation.scheme import SCHEME, SCHEMES
from annotation.snapshots.taking import Snapshotted

FEW_POSTS = 50


def _figures(version: int, pairs: list[Pair], **more: Any) -> dict[str, Any]:
    scheme = SCHEMES[version]
    context = {
        "scheme": scheme,
        "versions": list(SCHEMES),
        "is_few": count_texts(pairs) < FEW_POSTS,
        "tasks": [measures.on_task(task, pairs) for task in SCHEME.tasks],
        "questions": measures.on_questions(scheme, pairs),
        "boxes": measures.on_boxes(scheme, pairs),
        "partings": measures.partings(scheme, pairs),
        "overlaps": overlaps(scheme, pairs),
    }
    return {"posts": count_texts(pairs), "tables": render_to_string("quality/_figures.html", context | more)}


@Snapshotted
def of_everyone(version: int) -> dict[str, Any]:
    pairs = blind_pairs()
    averages = [measures.averaged_on_task(task, pairs) for task in SCHEME.tasks]
    return {
        **_figures(version, pairs, averages=averages, enough=measures.ENOUGH_SHARED),
        "shared": [[*keys, len(shared)] for keys, shared in by_readers(pairs).items()],
    }


@Snapshotted
def of_two(version: int, lower: int, higher: int) -> dict[str, Any]:
    return _figures(version, by_readers(blind_pairs(lower, higher)).get((lower, higher), []))


@requires(Role.STAFF)
def agreement(request: Request) -> HttpResponse:
    seen, people = of_everyone(chosen_scheme(request).version), User.objects.in_bulk()
    # By name and without figures: this is no ranking of volunteers.
    readers = [
        (sorted((people[key] for key in keys), key=_name), posts) for *keys, posts in seen.figures["shared"]
    ]
    readers.sort(key=lambda row: [_name(person) for person in row[0]])
    context = {"seen": seen, "page": page_of(request, readers), "policy": QualityPolicy.current()}
    return render(request, "quality/agreement.html", context | seen.figures)


def _name(person: User) -> str:
    return str(person).casefold()


@requires(Role.STAFF)
def pair_agreement(request: Request, first: int, second: int) -> HttpResponse:
    people = {"first": get_object_or_404(User, pk=first), "second": get_object_or_404(User, pk=second)}
    seen = of_two(chosen_scheme(request).version, *sorted((first, second)))
    return render(request, "quality/pair.html", {"seen": seen, **people, **seen.figures})
