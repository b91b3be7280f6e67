"""Posts a second on text that the normalizer has not seen, time by length, and what loading it costs."""

import json
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import wordfreq

from benchmarks.normalizer import data
from classifier.cache import CACHE
from classifier.normalizer.noise import ChatWriter
from classifier.normalizer.parallel import edits_of_all
from classifier.normalizer.pipeline import Normalizer

LENGTH = 700
LOADING = """
import re, sys, time, pathlib
def resident(): return int(re.search(r"VmRSS:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1])
before, start = resident(), time.perf_counter()
from classifier.normalizer.pipeline import Normalizer
normalizer = Normalizer.load(pathlib.Path(sys.argv[1]))
normalizer.normalize("kwil nie mr slapuh")
print(f"Loading: {time.perf_counter() - start:.2f} s, {(resident() - before) / 1024:.0f} MB")
"""


def as_posts(lines: Iterable[str]) -> list[str]:
    text = " ".join(lines)
    return [text[start : start + LENGTH] for start in range(0, len(text) - LENGTH, LENGTH)]


def drawn_posts(count: int, chat_share: float) -> list[str]:
    """Words drawn from all 311,000 of wordfreq by their frequency, so that new ones keep coming."""
    random, writer, shares = Random(0), ChatWriter(seed=1), wordfreq.get_frequency_dict("nl")
    words = random.choices(list(shares), list(shares.values()), k=count * LENGTH // 4)
    sentences = ([*words[start : start + 12], "."] for start in range(0, len(words), 12))
    return as_posts(
        " ".join(
            [written for written, _ in writer.rewrite(tokens)] if random.random() < chat_share else tokens
        )
        for tokens in sentences
    )[:count]


def rate(posts: list[str]) -> float:
    normalizer = Normalizer.load(CACHE)
    start = time.perf_counter()
    for _ in edits_of_all(normalizer, posts):
        pass
    return len(posts) / (time.perf_counter() - start)


def command_rate(posts: list[str]) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "posts.jsonl")
        path.write_text("".join(json.dumps({"text": post}) + "\n" for post in posts), encoding="utf-8")
        start = time.perf_counter()
        subprocess.run(
            [sys.executable, "manage.py", "normalize", path], check=True, stdout=subprocess.DEVNULL
        )
        return len(posts) / (time.perf_counter() - start)


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--posts", type=int, default=8_000)
    arguments.add_argument("--only", default="", help="time just the streams with this in their name")
    options = arguments.parse_args()
    chat = [" ".join(written for written, _ in message) for message in data.messages(options.data)]
    real = [*chat, *data.reference_lines(options.data)]
    random, count = Random(0), options.posts
    once = as_posts(random.sample(real, len(real)))
    streams = {
        "real lines, each once": lambda: once,
        "real lines, drawn again and again": lambda: as_posts(random.choices(real, k=count * 18))[:count],
        "drawn words, a third of the sentences as chat": lambda: drawn_posts(count, 1 / 3),
        "drawn words, all as chat": lambda: drawn_posts(count, 1),
    }
    for name in (name for name in streams if options.only in name):
        posts = streams[name]()
        print(f"{name}: {len(posts)} posts, {rate(posts):.0f}/s; by the command {command_rate(posts):.0f}/s")
    if options.only:
        return

    normalizer, mixed = Normalizer.load(CACHE), " ".join(once)
    normalizer.edits(mixed[:100_000])
    for name, text in (
        ("real lines", mixed),
        ("one letter", "a" * 100_000),
        ("spaced letters", "z e " * 25_000),
    ):
        for length in (1_000, 10_000, 100_000):
            start = time.perf_counter()
            normalizer.edits(text[:length])
            print(f"{name}, {length} characters: {1000 * (time.perf_counter() - start):.1f} ms")
    subprocess.run([sys.executable, "-c", LOADING, CACHE], check=True)


if __name__ == "__main__":
    main()
