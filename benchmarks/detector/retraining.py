"""How long `vangnet train` takes on 10,000 stored labels and vectors, in a home that is thrown away."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.detector import data


def store(texts: list[str], severe: list[str], high: list[str], encoder: data.RememberingEncoder) -> None:
    from django.core.management import call_command
    from django.db import transaction

    from annotation.models import Annotation, Post, Source
    from annotation.posts import NewPost, store_posts
    from learning.encoding import read_posts
    from learning.starter import starter_examples
    from tests.builders import UNRELATED, about_author, annotate

    call_command("migrate", verbosity=0)
    starter_examples(encoder)  # from remembered vectors, which spares the next line the encoding
    call_command("train")  # installs the starter model
    with transaction.atomic():
        new = [NewPost(text, str(number)) for number, text in enumerate(texts)]
        store_posts(source=Source.objects.create(name="benchmark"), posts=new)
        posts = list(Post.objects.order_by("pk"))
        for post, is_severe, is_high in zip(posts, severe, high, strict=True):
            answers = about_author("high" if is_high == "1" else "intermediate")
            annotate(post, answers if is_severe == "1" else UNRELATED, origin=Annotation.Origin.IMPORT)
        read_posts(encoder, posts)


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--home", help="a folder to fill once and train in again")
    arguments.add_argument("--runs", type=int, default=1)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or scratch
        is_new = not any(Path(home).glob("*"))
        # All are set, so that a shell that points at a real centre changes nothing.
        os.environ.update(
            VANGNET_HOME=home, VANGNET_CACHE=str(options.cache), DATABASE_URL="", CELERY_BROKER_URL=""
        )
        data.set_up_django()
        if is_new:
            columns = (data.column(options.data / "skewed-10k.csv", c) for c in ("text", "severe", "high"))
            encoder = data.RememberingEncoder.load(options.cache, threads=options.threads)
            store(*columns, data.as_served(encoder, "nl"))
        for _ in range(options.runs):
            start = time.perf_counter()
            subprocess.run([sys.executable, "manage.py", "train"], check=True)
            print(f"vangnet train, start-up included: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main()
