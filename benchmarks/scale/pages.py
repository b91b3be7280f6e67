"""Pages, API routes and the writes that people wait for. Only the web server runs meanwhile."""

import json
import re
from argparse import Namespace
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import psutil
from django.db import connection
from django.db.models import Max
from django.forms import model_to_dict
from django.utils import timezone

from accounts.models import Role, User
from annotation.models import Post, Source, Unscored
from annotation.work.bulk import batches, insert_new
from benchmarks.scale import variants
from benchmarks.scale.addresses import Addresses, routes
from benchmarks.scale.figures import Figure
from benchmarks.scale.places import Place
from benchmarks.scale.visitor import Visitor
from benchmarks.stack import percentile
from learning.models import Policy, Pulse, Score, Stage
from learning.tasks import refill_queue
from tests.builders import PASSWORD, UNRELATED, about_author
from tests.centre import Centre
from triage.models import Case, DeskPolicy

GROUPS = {  # by how their addresses start
    "api/v1/": "API reads",
    "annotate|guidelines": "Workbench and own work",
    "desk|status": "Desk, cases and handover",
    "quality": "Quality pages",
    "overview": "Overview, report and one post",
    "models": "Models, experiments and resources",
    "": "Settings, imports and account",
}
BULK = {  # these read through much, as they must, and are timed once
    "/settings/privacy/trail/csv/": "Downloading the whole audit trail",
    "/settings/privacy/erasure/posts/N/": "Listing what erasing a post would remove",
    "/settings/privacy/erasure/authors/N/": "The same for an author of one post in a thousand",
    "/settings/privacy/retention/N/": "Counting what retention will remove",
}
BACKLOG_SHARE = 0.3
UPLOADED = 100  # posts


class Tour:
    def __init__(self, visitor: Visitor, views: int, only: str) -> None:
        self.visitor, self.views, self.only = visitor, views, re.compile(only)
        self.seconds: dict[tuple[str, str], list[float]] = defaultdict(list)

    def time(self, group: str, name: str, path: str, role: Role | None, **body: Any) -> Any:
        response = self.visitor.ask(path, role, **body)
        assert response.status < 400 or path == "/health/", f"{path} answered {response.status}"
        assert "/login/?" not in response.headers.get("Location", ""), f"{path} wants a login"
        self.seconds[group, name].append(self.visitor.seconds)
        return response

    def repeat(self, group: str, name: str, path: str, role: Role, **body: Any) -> None:
        for _ in range(self.views if self.only.search(f"{group}: {name}") else 0):
            self.time(group, name, path, role, **body)

    def look(self, path: str, role: Role) -> None:
        group = next(name for start, name in GROUPS.items() if re.match(start, path[1:]))
        name = re.sub(r"/\d+", "/N", path)
        if name in BULK:
            if self.only.search(name):
                self.time(BULK[name], name, path, role)
            return
        # The first look is a figure of its own: it may be the one that works out a snapshot.
        if self.only.search(f"{group}: {name}") and self.visitor.ask(path, role).status != 405:
            self.seconds["The very first look at a page", name].append(self.visitor.seconds)
            self.repeat(group, name, path, role)

    def go_through(self, *parts: Callable[[], None]) -> None:
        for part in parts:
            if self.only.search(part.__name__):
                part()

    def read(self) -> None:
        addresses = Addresses()
        for route in routes():
            self.look(addresses.of(route), route.role)
        for path in variants.filtered_addresses():
            self.look(path, Role.VOLUNTEER if path.startswith("/annotate/") else Role.ADMIN)
        for kind, searches in variants.searches().items():
            for name, form in searches.items():
                self.repeat(f"Search: {kind}", name, "/overview/search/", Role.STAFF, form=form)

    def annotate(self) -> None:
        def call(action: str, key: int, answers: dict) -> Any:
            path, reading = f"/annotate/{key}/{action}/", {"answers": answers, "spans": []}
            return self.time("Saving, with the next post", action, path, Role.VOLUNTEER, json=reading).json()

        key = User.objects.earliest("pk").assignment_set.latest("pk").pk
        for number in range(self.views):
            key = call("pass", key, {})["assignment"]["id"]
            call("draft", key, UNRELATED)
            call("save", key, UNRELATED)
            call("undo", key, {})
            key = call("save", key, UNRELATED if number % 4 else about_author("high"))["assignment"]["id"]

    def act_on_cases(self) -> None:
        waiting = Case.objects.filter(state=Case.State.WAITING).annotate(last_flag=Max("flags"))
        for case in waiting[: self.views]:
            form = {"note": "Gebeld.", "outcome": "referred", "last_flag": case.last_flag}
            for action in ("take", "note", "reveal", "close", "reopen"):
                path = f"/desk/cases/{case.pk}/"
                answer = self.time("Case actions", action, path, Role.STAFF, form=form | {"action": action})
                assert answer.status == 302, f"{action} was refused"
            for action in ("take", "release"):
                path = f"/api/v1/cases/{case.pk}/{action}/"
                self.time("Case actions", f"API {action}", path, Role.STAFF, json={})

    def push(self) -> None:
        for key, text in Post.objects.order_by("-pk").values_list("pk", "text")[: self.views]:
            for rows, body in {
                "posts": {"source": "forum", "author": "author0", "text": text},
                "annotations": {"post": key, "answers": UNRELATED, "spans": []},
                "cases": {"post": key, "reason": "severe"},
            }.items():
                self.time("API writes", rows, f"/api/v1/{rows}/", Role.ADMIN, json=body)

    def score(self) -> None:
        for number, text in enumerate(Post.objects.values_list("text", flat=True)[: self.views + 1]):
            group = "Scoring a text by the API, with the encoder" if number else "Loading the model to score"
            self.time(group, "score", "/api/v1/score/", Role.ADMIN, json={"texts": [text]})

    def send_forms(self) -> None:
        forum = Source.objects.get(name="forum")
        rows = {
            "/settings/desk/": DeskPolicy.current(),
            "/models/queue/": Policy.current(),
            f"/settings/sources/{forum.pk}/": forum,
        }
        forms = {path: model_to_dict(row) for path, row in rows.items()}
        texts = Post.objects.values_list("text", flat=True)[:UPLOADED]
        file = ("posts.json", json.dumps([{"text": text} for text in texts]))
        forms["/imports/"] = {"file": file, "source": "forum", "kind": "live"}
        for path, form in list(forms.items()) * self.views:
            filled = {name: value for name, value in form.items() if value not in (None, False)}
            answer = self.time("Saving a setting, or a small upload", path, path, Role.ADMIN, form=filled)
            assert answer.status == 302, f"{path} was refused"

    def log_in(self) -> None:
        person = User.objects.filter(role=Role.VOLUNTEER).latest("pk")
        person.set_password(PASSWORD)
        person.save()
        form = {"username": person.username, "password": PASSWORD}
        for _ in range(self.views):
            answer = self.time("Checking a password", "login", "/login/", None, form=form)
            assert answer.status == 302, "the password was refused"

    def under_backlog(self) -> None:
        newest = Post.objects.order_by("-pk").values_list("pk", flat=True)
        keys = list(newest[: int(Post.objects.count() * BACKLOG_SHARE)])
        Score.objects.filter(pk__gte=keys[-1]).update(stage=Stage.FAST)
        for batch in batches(keys):
            insert_new(Unscored, [{"post_id": key} for key in batch], is_live=True)
        if connection.vendor == "postgresql":
            connection.cursor().execute("ANALYZE annotation_unscored, learning_score")  # as autovacuum would
        for path in ("/status/", "/desk/", "/health/", "/api/v1/metrics/"):
            Pulse.objects.update_or_create(name="reading", defaults={"at": timezone.now()})
            self.repeat("Status bar and monitoring under a backlog", path, path, Role.STAFF)


def measure(place: Place, options: Namespace) -> list[Figure]:
    refill_queue()
    centre = Centre(place.home)
    centre.start("serve", "--only", "web")
    try:
        tour = Tour(Visitor(centre.address), options.views, options.only)
        tour.read()
        tour.go_through(tour.annotate, tour.push, tour.act_on_cases, tour.send_forms, tour.log_in)
        tour.go_through(tour.under_backlog)
        largest = max(one.memory_info().rss for one in psutil.Process(centre.launcher.pid).children(True))
        tour.go_through(tour.score)  # last, as a model would count in that memory
    finally:
        centre.stop()
    figures = [Figure(*key, percentile(seconds, 95)) for key, seconds in tour.seconds.items()]
    return (
        figures
        if options.only
        else [*figures, Figure("The largest web worker, afterwards", "", memory=largest)]
    )
