from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from annotation.management.base import progress_bar
from classifier import metrics
from classifier.evaluation import cross_validate
from learning.management.files import LabelledFileCommand, json_line

FOLDS = 10


class Command(LabelledFileCommand):
    help = "Cross-validate a recipe in 10 folds on one labelled file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--recipe", choices=["default", "keyword"], default="default")
        parser.add_argument("--predictions", type=Path, metavar="OUT", help="write a JSON line a post")

    def handle(
        self, *args: Any, file: Path, label: str, recipe: str, predictions: Path | None, **options: Any
    ) -> None:
        data = self.labelled(file, label, at_least=FOLDS)
        with self.output(predictions, file) as out:
            readings = self.readings(data.texts) if recipe == "default" else None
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
        figures = metrics.figures(data.truth, result.predicted.astype(float), 0.5)
        figures["average_precision"] = metrics.figures(data.truth, result.scores, 0.5)["average_precision"]
        self.stdout.write(_("%(posts)d posts, %(positives)d positive; 10 folds; 95%% intervals") % figures)
        for name in ("precision", "recall", "f1", "f2", "average_precision"):
            figure = figures[name]
            shown = "–" if figure["value"] is None else "{value:.3f}  ({low:.3f}-{high:.3f})".format(**figure)
            self.stdout.write(f"{name:<18} {shown}")
