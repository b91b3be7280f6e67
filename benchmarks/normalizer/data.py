import csv
from argparse import ArgumentParser
from pathlib import Path

from classifier.normalizer.norm_files import read_norm
from classifier.normalizer.pairs import Message


def parser(description: str | None) -> ArgumentParser:
    arguments = ArgumentParser(description=description)
    arguments.add_argument(
        "data", type=Path, help="the folder with normalization-nl.norm and reference-nl.csv"
    )
    return arguments


def messages(data: Path) -> list[Message]:
    return [one for one in read_norm((data / "normalization-nl.norm").read_text(encoding="utf-8")) if one]


def reference_lines(data: Path) -> list[str]:
    with (data / "reference-nl.csv").open(encoding="utf-8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]
