from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from annotation.management.base import progress_bar
from annotation.work.bulk import batches
from classifier.detector import Detector
from classifier.tasks import TASKS
from learning.detectors import detector_of, flagged_tasks, new_version
from learning.encoding import available_encoder
from learning.management.files import FileCommand, id_of, json_line
from learning.models import ModelVersion, Policy
from learning.starter import starter_model


class Command(FileCommand):
    help = "Print each post's probabilities and flags as a JSON line. Stores nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--fast", action="store_true", help="use the n-gram stage alone")

    def handle(self, *args: Any, file: Path, fast: bool, **options: Any) -> None:
        # A file that breaks halfway must not look scored, nor make anyone wait for a model first.
        count = sum(1 for _record in self.records(file, quiet=True))
        version, detector, policy = self.model(fast)
        encoder = None if fast else self.encoder()
        if encoder and encoder.name != version.encoder:
            self.stderr.write(
                _("The live model was trained without this encoder, so only the fast stage is used.")
            )
            encoder = None
        thresholds = version.thresholds_for("deep" if encoder else "fast", policy.recalls)
        done = 0
        with progress_bar(_("Scoring")) as progress:
            for records in batches(self.records(file), 256 if encoder else 4096):
                texts = [record.text for record in records]
                probabilities = detector.predict_proba(texts, encoder.read(texts) if encoder else None)
                lines = []
                for record, row in zip(records, probabilities.tolist(), strict=True):
                    score = dict(zip(TASKS, row, strict=True))
                    lines.append(json_line(id=id_of(record), **score, flags=flagged_tasks(score, thresholds)))
                self.stdout.write("\n".join(lines))
                done += len(records)
                progress(done / count)

    def model(self, fast: bool) -> tuple[ModelVersion, Detector, Policy]:
        is_set_up = ModelVersion._meta.db_table in connection.introspection.table_names()
        policy = Policy.current() if is_set_up else Policy()
        if live := ModelVersion.live() if is_set_up else None:
            self.stderr.write(_("Scoring with: %s") % live, style_func=str)
            return live, detector_of(live), policy
        self.stderr.write(_("Scoring with: %s") % _("the starter model"), style_func=str)
        encoder = None if fast else available_encoder()
        with progress_bar(_("Building the starter model")) as progress:
            detector = starter_model(encoder, progress).detector
        return new_version(detector, encoder), detector, policy
