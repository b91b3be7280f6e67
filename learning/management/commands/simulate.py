from argparse import ArgumentParser
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
from django.utils.translation import gettext as _

from annotation.management.base import progress_bar
from classifier.simulation import simulate
from learning.management.files import LabelledFileCommand
from learning.models import Strategy


class Command(LabelledFileCommand):
    help = "Replay active learning on a labelled file until every positive is found."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--strategy", choices=Strategy.values, required=True)
        parser.add_argument("--order", type=Path, metavar="OUT", help="write the ids as asked, one a line")

    def handle(
        self, *args: Any, file: Path, label: str, strategy: str, order: Path | None, **options: Any
    ) -> None:
        data = self.labelled(file, label, at_least=1)
        with self.output(order, file) as out:
            readings = None if strategy == Strategy.RANDOM else self.readings(data.texts, options["language"])
            with progress_bar(_("Simulating")) as progress:
                asked = simulate(
                    data.texts,
                    data.truth,
                    language=options["language"],
                    strategy=strategy,
                    readings=readings,
                    seed=options["seed"],
                    progress=progress,
                )
            out.writelines(f"{data.ids[row]}\n" for row in asked)
        found_at = np.flatnonzero(data.truth[asked]) + 1
        for share in (50, 80, 95, 100):
            counts = {
                "share": share,
                "read": found_at[ceil(len(found_at) * share / 100) - 1],
                "posts": len(data.ids),
            }
            self.stdout.write(
                _("%(share)3d%% of the positives found after %(read)d of %(posts)d posts") % counts
            )
