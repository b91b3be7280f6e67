import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from itertools import count
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.utils.translation import gettext as _

from annotation.exchange.exports import FORMATS, check_export, export
from annotation.exchange.lines import Selection
from annotation.management.base import VangnetCommand, progress_bar, require_database
from annotation.models import Source


class Command(VangnetCommand):
    help = "Export posts and their annotations. A post's text identifies its author, also under a pseudonym."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format", choices=FORMATS, default="jsonl", help="default: jsonl, which is lossless"
        )
        parser.add_argument("--output", "-o", type=Path, help="a file to write (default: standard output)")
        parser.add_argument("--source", help="only the posts of this source")
        parser.add_argument("--annotated", action="store_true", help="only posts that have an annotation")
        parser.add_argument(
            "--unmasked", action="store_true", help="keep handles, addresses and phone numbers"
        )
        parser.add_argument(
            "--with-names", action="store_true", help="authors' own names, and links to their posts"
        )

    def handle(
        self, *args: Any, format: str, output: Path | None, source: str | None, **options: Any
    ) -> None:
        if not output and format in ("xlsx", "brat") and sys.stdout.isatty():
            raise CommandError(_("This format cannot be shown in a terminal: add --output FILE."))
        require_database()
        selection = Selection(
            source=Source.objects.filter(name=source).first() if source else None,
            annotated_only=options["annotated"],
            unmasked=options["unmasked"],
            with_names=options["with_names"],
        )
        if source and not selection.source:
            raise CommandError(_("There is no source “%s”.") % source)
        try:
            check_export(selection, format)
        except ValidationError as error:
            raise CommandError(error.message) from None
        counts, done = selection.counts(), count(1)
        with output.open("wb") if output else nullcontext(sys.stdout.buffer) as file:
            self.stderr.write(
                _("Posts: %(posts)d, of which annotated: %(annotated)d") % counts, style_func=str
            )
            with progress_bar(_("Exporting")) as progress:
                file.writelines(
                    export(selection, format, lambda: progress(next(done) / max(counts["posts"], 1)))
                )
            file.flush()
