"""Turns the winner of a search into a model that can go to the gate."""

from classifier.detector import Detector
from classifier.thesis.default_problem import tuning_of
from classifier.thesis.detector import ThesisDetector
from classifier.thesis.features.resources import Resources
from classifier.thesis.settings import Settings
from classifier.thesis.space import Choice


def winner_detector(settings: Settings, winner: Choice, resources: Resources | None = None) -> Detector:
    """Not yet fitted. It learns every task with the choices that won for one."""
    if settings.recipe == "default":
        return Detector(settings.language, tuning_of(winner))
    return ThesisDetector(settings, winner, resources)
