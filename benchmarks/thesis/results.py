"""The results grid, and the other choices of the method without a search, as Markdown rows."""

import os
from collections import deque
from typing import Any

from benchmarks.thesis.data import on_same_folds, prepare
from classifier.thesis.grid import grid
from classifier.thesis.local import advance
from classifier.thesis.posts import Posts
from classifier.thesis.search import Search
from classifier.thesis.settings import CHOICES
from classifier.thesis.thesis_problem import ThesisProblem


def results_grid(problem: ThesisProblem) -> None:
    for settings in grid(problem.settings):
        report = search_row(f"{settings.search}, {settings.selection}", on_same_folds(problem, settings))
    print(_row("keywords", report["baseline"]))


def variants(posts: Posts, names: list[str]) -> None:
    search_row("plain", prepare(posts, search="none"))
    for name in names:
        for value in CHOICES[name][1:]:
            search_row(f"{name} {value}", prepare(posts, search="none", **{name: value}))


def search_row(name: str, problem: ThesisProblem) -> dict[str, Any]:
    search = Search.start(problem.settings, problem.space)
    deque(advance(search, problem, os.cpu_count() or 1), 0)
    report = problem.report(search.best)
    print(
        _row(name, report),
        len(search.scores),
        "|",
        report["feature_count"],
        "|",
        report["winner"]["hyperparameters"],
        flush=True,
    )
    return report


def _row(name: str, report: dict[str, Any]) -> str:
    cells = (
        "{value:.3f} ({low:.2f}-{high:.2f})".format(**report[part][measure])
        for measure in ("f1", "recall")
        for part in ("cross_validation", "held_out")
    )
    return f"| {name} | {' | '.join(cells)} |"
