"""The public data sets, and an encoder that reads no sentence twice."""

import csv
import os
import sqlite3
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

import django
import numpy as np

from classifier.encoder import Encoder
from classifier.examples import Examples

POST_LENGTH = 700
SEEDS = [0, 1, 2]


def parser(description: str) -> ArgumentParser:
    arguments = ArgumentParser(description=description)
    arguments.add_argument("--data", type=Path, required=True, help="the folder with the data sets")
    arguments.add_argument("--cache", type=Path, required=True, help="a folder for the encoder and vectors")
    arguments.add_argument("--threads", type=int, default=0, help="of the encoder; all cores if not given")
    return arguments


def column(path: Path, name: str = "text") -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def labelled(path: Path, label: str) -> tuple[list[str], np.ndarray]:
    return column(path), np.array(column(path, label), np.int8)


def chat(path: Path) -> list[str]:
    """The messages of a .norm file, as their authors spelled them."""
    messages = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [" ".join(line.split("\t")[0] for line in message.splitlines()) for message in messages]


def joined(lines: Iterable[str]) -> list[str]:
    """Consecutive lines as posts of at least POST_LENGTH characters."""
    posts = [""]
    for line in lines:
        posts[-1] = f"{posts[-1]} {line}".lstrip()
        if len(posts[-1]) >= POST_LENGTH:
            posts.append("")
    return posts[:-1]


def set_up_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vangnet.settings")
    django.setup()


def as_served(encoder: Encoder, language: str) -> Encoder:
    """As a centre with default settings reads posts."""
    set_up_django()
    from annotation.spelling.normalizing import normalizer

    return encoder.with_normalizer(normalizer(0) if language == "nl" else None)


def starter(encoder: Encoder | None) -> Examples:
    set_up_django()
    from learning.examples import as_examples
    from learning.starter import starter_posts

    posts = starter_posts()
    return as_examples(posts, encoder.read([post.text for post in posts]) if encoder else None)


class RememberingEncoder(Encoder):
    """For measuring quality, never speed: the data sets share most of their sentences."""

    def __init__(self, folder: Path, threads: int = 0) -> None:
        super().__init__(folder, threads)
        self._store = sqlite3.connect(folder.parent / f"{self.name}.sqlite3", timeout=60)
        self._store.execute("CREATE TABLE IF NOT EXISTS vectors (sentence TEXT PRIMARY KEY, vector BLOB)")

    def _encode(self, sentences: list[str]) -> np.ndarray:
        if new := [sentence for sentence in sentences if not self._stored(sentence)]:
            rows = zip(new, map(np.ndarray.tobytes, super()._encode(new)), strict=True)
            with self._store:
                self._store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
        return np.array([np.frombuffer(self._stored(sentence)[0], np.float32) for sentence in sentences])

    def _stored(self, sentence: str) -> tuple[bytes]:
        return self._store.execute("SELECT vector FROM vectors WHERE sentence = ?", [sentence]).fetchone()
