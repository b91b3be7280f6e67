"""An experiment's settings in plain words."""

from django.utils.translation import gettext_lazy as _

from classifier.thesis.settings import Settings

DEFAULT_RECIPE = "default"  # to an admin, tuning that recipe is one more choice of learner

NAMES = {
    "learner": {
        "svm": _("Support vector machine"),
        "memory": _("Memory-based learner"),
        DEFAULT_RECIPE: _("Vangnet’s own recipe"),
    },
    "search": {
        "joint": _("Features and hyperparameters"),
        "features": _("Features only"),
        "hyperparameters": _("Hyperparameters only"),
        "none": _("No search"),
    },
    "selection": {"strata": _("Strata"), "nbest": _("Best 500 of each group"), "groups": _("Whole groups")},
    "filter": {
        "gain": _("Information gain"),
        "gain-ratio": _("Gain ratio"),
        "chi-squared": _("Chi-squared"),
        "bi-normal": _("Bi-normal separation"),
    },
    "resampling": {
        "none": _("No resampling"),
        "under": _("Fewer negatives"),
        "over": _("Repeated positives"),
    },
    "normalization": {"on": _("Standard Dutch"), "off": _("As the author wrote it")},
    "cascade": {
        "direct": _("Direct"),
        "gold": _("Cascade, with gold relevance"),
        "predicted": _("Cascade, with predicted relevance"),
        "high-recall": _("Cascade, with a lenient first step"),
    },
}
LABELS = {
    "learner": _("Learner"),
    "search": _("What to search"),
    "selection": _("Selection"),
    "filter": _("Filter"),
    "resampling": _("Resampling"),
    "cascade": _("Direct or cascade"),
    "normalization": _("Spelling"),
    "beta": _("Fitness"),
    "population": _("Population"),
    "generations": _("Generations, at most"),
    "seed": _("Seed"),
}
THESIS_ONLY = ("selection", "filter", "resampling", "cascade", "normalization")


def choices_of(settings: Settings) -> dict[str, str | int]:
    """As the form has them."""
    learner = DEFAULT_RECIPE if settings.recipe == DEFAULT_RECIPE else settings.learner
    return {name: getattr(settings, name) for name in LABELS} | {"learner": learner}


def described(settings: Settings) -> dict[str, str]:
    """By name, each setting that has a bearing on the result."""
    idle = {
        *(THESIS_ONLY if settings.recipe == DEFAULT_RECIPE else ()),
        *(("population", "generations") if settings.search == "none" else ()),
        *(("selection",) if not settings.selects_features and settings.selection != "nbest" else ()),
    }
    choices = choices_of(settings) | {"beta": f"F{settings.beta}"}
    return {
        name: str(NAMES[name][str(value)] if name in NAMES else value)
        for name, value in choices.items()
        if name not in idle
    }
