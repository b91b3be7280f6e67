from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from annotation.management.base import progress_bar
from classifier import metrics
from classifier.evaluation import RECIPES, cross_validate
from classifier.thesis.settings import FOLDS
from learning.management.files import LabelledFileCommand, json_line
from learning.management.results import figure_lines


class Command(LabelledFileCommand):
    help = "Cross-validate a recipe in 10 folds on one labelled file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--recipe", choices=RECIPES, default="default")
        parser.add_argument("--predictions", type=Path, metavar="OUT", help="write a JSON line a post")

    def handle(
        self, *args: Any, file: Path, label: str, recipe: str, predictions: Path | None, **options: Any
    ) -> None:
        data = self.labelled(file, label, at_least=FOLDS)
        with self.output(predictions, file) as out:
            readings = self.readings(data.texts, options["language"]) if recipe == "default" else None
            with progress_bar(_("Cross-validating")) as progress:
                result = cross_validate(
                    data.texts,
                    data.truth,
                    language=options["language"],
                    recipe=recipe,
                    readings=readings,
                    seed=options["seed"],
                    progress=progress,
                )
            for key, score, predicted in zip(data.ids, result.scores, result.predicted, strict=True):
                print(json_line(id=key, score=float(score), predicted=int(predicted)), file=out)
        figures = metrics.decision_figures(data.truth, result.scores, result.predicted)
        self.stdout.write(_("%(posts)d posts, %(positives)d positive; 10 folds; 95%% intervals") % figures)
        self.stdout.write("\n".join(figure_lines(figures)))
