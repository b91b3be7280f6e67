"""From the start of an API call to an urgent case on the desk, and to its mail being accepted."""

import json
import math
import random
import subprocess
import time
import uuid
from collections.abc import Callable
from itertools import cycle

import urllib3
from django.conf import settings

from accounts.models import Role, Scope
from accounts.tokens import issue_token
from annotation.models import Annotation, Post, Unscored
from annotation.scheme import SCHEME
from benchmarks.stack import report
from learning.models import Level, ModelVersion, Run, Score, Stage
from learning.runs import request_run
from learning.starter import starter_posts
from tests.alerts.helpers import PUBLIC_URL, link, make_staff
from tests.alerts.servers import MailServer
from tests.builders import annotate, make_post
from tests.centre import MANAGE, Centre, eventually
from triage.alerts.models import AlertSettings, Line
from triage.models import Band, Case

PATIENCE = 30  # seconds, after which a post counts as never having arrived
LONG = 900


class Probe:
    def __init__(self, centre: Centre, smtp: MailServer, texts: list[str]) -> None:
        owner = make_staff("on_duty", Line.FIRST, Role.ADMIN)
        token = issue_token(name="benchmark", owner=owner, scopes=[Scope.PUSH])
        self.url, self.headers = f"{centre.address}/api/v1/posts/", {"Authorization": f"Bearer {token}"}
        self.smtp, self.texts, self.chance = smtp, cycle(texts), random.Random(3)

    def push(self) -> tuple[float, float]:
        time.sleep(self.chance.uniform(0, 0.3))  # out of step with the workers' polling
        post = {"source": "live", "author": uuid.uuid4().hex, "text": next(self.texts)}
        urgent = Case.objects.filter(
            author__source__name="live", author__name=post["author"], band=Band.URGENT
        )
        started, on_desk = time.time(), math.inf
        response = urllib3.request("POST", self.url, json=post, headers=self.headers, timeout=PATIENCE)
        assert response.status == 201, f"the API answered {response.status}"
        case = None
        while time.time() < started + PATIENCE:
            if not case and (case := urgent.first()):
                on_desk = time.time() - started
            for mail in self.smtp.mails:
                if case and "Urgent" in mail.subject and link(case) in mail.body:
                    mailed = mail.accepted_at - started
                    return min(on_desk, mailed), mailed  # this loop may notice late; mail follows the case
            time.sleep(0.02)
        return on_desk, math.inf

    def measure(self, load: str, pushes: int, before_each: Callable[[], object] = lambda: None) -> None:
        times = []
        for _ in range(pushes):
            before_each()
            times.append(self.push())
        report(f"{load}: case on the desk", [on_desk for on_desk, _ in times])
        report(f"{load}: mail accepted", [mailed for _, mailed in times])


def urgent_texts(texts: list[str]) -> list[str]:
    """Those that the live model calls urgent, whether at its first look or only after its full reading."""
    keys = [make_post(text, source="trial", is_live=False).pk for text in texts]
    scores = Score.objects.filter(pk__in=keys)
    finished = scores.filter(stage=Stage.DEEP) if ModelVersion.live().encoder else scores
    eventually(lambda: finished.count() == len(keys), LONG)
    return list(scores.filter(raised=Level.HIGH).order_by("pk").values_list("post__text", flat=True))


def while_retraining(probe: Probe, pushes: int, rows: list[dict]) -> None:
    for row in rows:
        post = make_post(row["text"], source="labelled", is_live=False)
        annotate(post, row["answers"], origin=Annotation.Origin.IMPORT)
    probe.measure("retraining", pushes, before_each=request_run)  # a run that has ended is started again
    eventually(lambda: not Run.objects.filter(state=Run.State.PENDING).exists(), LONG)
    assert not Run.objects.filter(state=Run.State.FAILED).exists(), "the retraining failed"


def behind_an_archive(centre: Centre, probe: Probe, pushes: int, size: int) -> None:
    chance, posts = random.Random(4), starter_posts()
    texts = [post.text for post in posts]
    weights = [1 if post.labels["severe"] else 50 for post in posts]
    path = settings.HOME / "archive.jsonl"
    with path.open("w") as file:
        for number, text in enumerate(chance.choices(texts, weights, k=size)):
            print(
                json.dumps({"id": number, "author": f"a{number // 5}", "text": f"{text} {number}"}), file=file
            )
    command = [*MANAGE, "import_posts", path, "--source", "archive", "--archive"]
    stored, importing = Post.objects.filter(source__name="archive"), []
    with subprocess.Popen(command, env=centre.environment, stderr=subprocess.DEVNULL) as importer:
        eventually(stored.exists, LONG)
        probe.measure("archive", pushes, before_each=lambda: importing.append(importer.poll() is None))
        unscored, unread = Unscored.objects.count(), Score.objects.filter(stage=Stage.FAST).count()
        print(f"{sum(importing)} pushes met the import itself; after the last, {unscored} archive posts were")
        print(f"still unscored and {unread} were waiting for their full reading", flush=True)
    assert stored.count() == size, "the import failed"


def measure(centre: Centre, *, pushes: int, archive: int) -> None:
    # The demo's posts are not among those that the starter model learned from.
    rows = [json.loads(line) for line in (settings.ASSETS / "fixtures/demo.jsonl").read_bytes().splitlines()]
    texts = urgent_texts([row["text"] for row in rows if SCHEME.labels(row["answers"])["high"]])
    assert texts, "the model calls none of the demo's posts urgent"
    print(f"Pushing {len(texts)} different texts; encoder: {ModelVersion.live().encoder or 'none'}")
    smtp = MailServer()
    smtp.start()
    try:
        server = {"host": "127.0.0.1", "port": smtp.port, "security": "none", "sender": "vangnet@example.org"}
        AlertSettings.objects.create(pk=1, public_url=PUBLIC_URL, language="en", **server)
        probe = Probe(centre, smtp, texts)
        probe.measure("idle", pushes)
        while_retraining(probe, pushes, [row for row in rows if row["text"] not in texts])
        behind_an_archive(centre, probe, pushes, archive)
    finally:
        smtp.stop()
