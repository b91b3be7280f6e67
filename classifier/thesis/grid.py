"""The thesis's table of results: each kind of selection, with and without a search for hyperparameters."""

from dataclasses import replace

from classifier.thesis.settings import Settings

SELECTIONS = ("groups", "nbest", "strata")


def grid(settings: Settings) -> list[Settings]:
    """Eight searches, row by row. In the first row, every feature that passes the filter is used."""
    unselected = [(search, "groups") for search in ("none", "hyperparameters")]
    selected = [(search, selection) for selection in SELECTIONS for search in ("features", "joint")]
    return [
        replace(settings, search=search, selection=selection) for search, selection in unselected + selected
    ]
