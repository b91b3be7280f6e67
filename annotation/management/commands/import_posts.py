import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.files import FIELDS
from annotation.imports import LEASE, read_posts, run_import
from annotation.management.base import VangnetCommand, open_file, progress_bar, require_database
from annotation.models import Import, Source

SHOWN_REJECTIONS = 20


class Command(VangnetCommand):
    help = "Import posts from a CSV, TSV, xlsx, JSON or JSON Lines file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--source", default="import", help="where the posts come from (default: import)")
        parser.add_argument("--archive", action="store_true", help="for training: these posts alert nobody")
        parser.add_argument("--json", action="store_true", dest="as_json", help="print the counts as JSON")
        parser.add_argument(
            "--column",
            nargs=2,
            action="append",
            metavar=("FIELD", "HEADER"),
            help=f"name the columns yourself; FIELD is one of {', '.join(FIELDS)}",
        )

    def handle(
        self, *args: Any, file: Path, source: str, archive: bool, as_json: bool, **options: Any
    ) -> None:
        if not 0 < len(source.strip()) <= 100:
            raise CommandError(_("A source’s name has 1 to 100 characters."))
        chosen = dict(options["column"] or [])
        if chosen.keys() - FIELDS:
            raise CommandError(_("--column takes one of these fields: %s.") % ", ".join(FIELDS))
        with open_file(file) as stream, progress_bar(_("Importing")) as progress:
            columns = read_posts(stream, chosen or None).columns
            self.stderr.write(
                ", ".join(f"{field} ← {name}" for field, name in columns.items()), style_func=str
            )
            require_database()
            batch = Import.objects.create(
                source=Source.objects.get_or_create(name=source.strip())[0],
                file_name=file.name,
                is_live=not archive,
                columns=columns,
                state=Import.State.PENDING,
                leased_until=timezone.now() + LEASE,
            )
            run_import(batch=batch, stream=stream, progress=progress)
        if batch.error:
            raise CommandError(batch.error)
        self.report(batch, as_json)

    def report(self, batch: Import, as_json: bool) -> None:
        for rejected in batch.rejected_rows.all()[:SHOWN_REJECTIONS]:
            self.stderr.write(_("Row %(row)d: %(reason)s") % {"row": rejected.row, "reason": rejected.reason})
        if batch.rejected:
            self.stderr.write(_("All rejected rows can be downloaded on the Import page."))
        if batch.warning:
            self.stderr.write(batch.warning)
        counts = {"created": batch.created, "duplicates": batch.duplicates, "rejected": batch.rejected}
        sentence = _("%(created)d created, %(duplicates)d duplicates, %(rejected)d rejected")
        self.stdout.write(json.dumps(counts) if as_json else sentence % counts)
