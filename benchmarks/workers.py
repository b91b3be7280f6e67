"""One search by one Celery worker and by two, and how soon a new post is scored meanwhile."""

import csv
import os
import time
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

from benchmarks import stack
from tests.workers import megabytes, worker

PROBE_SECONDS = 2
_numbers = count()


def store_labels(path: Path, label: str, limit: int | None) -> None:
    from annotation.models import Annotation, Source, Unscored
    from annotation.posts import NewPost, store_posts
    from annotation.work.bulk import batches

    source = Source.objects.create(name="labelled")
    with path.open(encoding="utf-8", newline="") as file:
        for rows in batches(list(csv.DictReader(file))[:limit]):
            keys = store_posts(source=source, posts=[NewPost(row["text"], row["id"]) for row in rows])
            Annotation.objects.bulk_create(
                Annotation(post_id=key, origin=Annotation.Origin.IMPORT, severe=row[label] == "1")
                for key, row in zip(keys, rows, strict=True)
            )
    Unscored.objects.all().delete()


def seconds_to_score() -> float:
    from annotation.models import Source
    from annotation.posts import NewPost, store_posts
    from learning.models import Score

    source, started = Source.objects.get_or_create(name="live")[0], time.monotonic()
    [key] = store_posts(source=source, posts=[NewPost(f"Nice weather today, number {next(_numbers)}.")])
    while not Score.objects.filter(pk=key).exists():
        time.sleep(0.005)
    return time.monotonic() - started


def search(workers: int, **size: int) -> dict[str, Any]:
    from classifier.thesis.settings import Settings
    from learning.experiments.studies import start_study

    with ExitStack() as running:
        groups = [running.enter_context(worker("experiments")) for _ in range(workers)]
        time.sleep(3)  # for them to start
        experiment = start_study(task="severe", settings=Settings(language="en", **size)).experiments.get()
        started, reached, delays, peak = time.monotonic(), {}, [], 0.0
        while experiment.is_under_way:
            time.sleep(0.2)
            experiment.refresh_from_db(fields=["state"])
            now = time.monotonic() - started
            reached.setdefault(experiment.state, now)
            if now > PROBE_SECONDS * len(delays):
                delays.append(seconds_to_score())
                peak = max(peak, *map(megabytes, groups))
        time.sleep(4)
        idle = max(map(megabytes, groups))
    experiment.refresh_from_db()
    assert experiment.report, experiment.failure_sentence
    searching = reached["measuring"] - reached["searching"]
    print(
        f"{workers} worker(s): {reached['done']:.0f} s in all; features {reached['searching']:.0f} s, "
        f"{experiment.scored} candidates {searching:.1f} s; "
        f"a worker holds at most {peak:.0f} MB, and {idle:.0f} MB afterwards; "
        f"held-out F1 {experiment.report['held_out']['f1']['value']:.3f}"
    )
    stack.report("  a new post is scored meanwhile", delays)
    return {"seconds": searching, "outcome": (experiment.checkpoint["scores"], experiment.report)}


def main() -> None:
    arguments = stack.parser(__doc__)
    arguments.add_argument("file", type=Path, help="a CSV of English posts with an id, a text and a label")
    arguments.add_argument("--label", default="high")
    arguments.add_argument("--posts", type=int, help="only the first so many")
    arguments.add_argument("--population", type=int, default=50)
    arguments.add_argument("--generations", type=int, default=3)
    options = arguments.parse_args()
    os.environ.update(VANGNET_POST_LANGUAGE="en", VANGNET_ENCODER="")
    with stack.unstarted(options) as centre:
        print(stack.describe(options))
        assert centre.command("train").returncode == 0  # the starter model
        store_labels(options.file, options.label, options.posts)
        with worker("scoring"):
            seconds_to_score()
            stack.report("a new post is scored without a search", [seconds_to_score() for _ in range(20)])
            one, two = (
                search(n, population=options.population, generations=options.generations) for n in (1, 2)
            )
    print(f"Two workers score {one['seconds'] / two['seconds']:.2f} times as fast.")
    print("Every fitness and the report are the same:", one["outcome"] == two["outcome"])


if __name__ == "__main__":
    main()
