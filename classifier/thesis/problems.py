"""Builds the problem that some settings ask for."""

from collections.abc import Callable

from classifier.thesis.default_problem import DefaultProblem
from classifier.thesis.features.resources import Resources
from classifier.thesis.posts import Posts
from classifier.thesis.problem import Problem
from classifier.thesis.settings import Settings
from classifier.thesis.thesis_problem import ThesisProblem

__all__ = ["Posts", "Problem", "build_problem"]


def build_problem(
    posts: Posts,
    settings: Settings,
    resources: Resources | None = None,
    progress: Callable[[float], None] | None = None,
) -> Problem:
    if settings.recipe == "default":
        return DefaultProblem(posts, settings)
    return ThesisProblem(posts, settings, resources, progress or (lambda share: None))
