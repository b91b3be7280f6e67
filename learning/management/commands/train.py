from typing import Any

from django.core.management import CommandError
from django.db import transaction
from django.utils.translation import gettext as _

from annotation.management.base import VangnetCommand, progress_bar, require_database
from annotation.work.leases import claim
from learning import runs
from learning.models import Run
from learning.training import train


class Command(VangnetCommand):
    help = "Train a candidate on the stored labels, and send it through the gate."

    def handle(self, *args: Any, **options: Any) -> None:
        require_database()
        with transaction.atomic():  # claimed before any worker can see it
            run = runs.request_run()
            if not claim(Run.objects.filter(pk=run.pk), count=1, duration=runs.LEASE):
                raise CommandError(_("A training is already under way."))
        with runs.finishing(run), progress_bar(_("Training")) as progress:
            run.version = train(runs.Reporter(run, progress))
        if run.version is None:
            raise CommandError(run.get_failure_display())
        version = run.version
        self.stdout.write(
            _("%(model)s, trained on %(count)d of the centre’s labels.")
            % {"model": version, "count": version.label_count}
        )
        self.stdout.write(version.basis)
        for task, report in version.report["tasks"].items():
            if report:
                values = {
                    name: report["figures"][name]["value"] or 0
                    for name in ("recall", "precision", "average_precision")
                }
                self.stdout.write(
                    f"  {task:<9}" + "".join(f"  {name} {value:.3f}" for name, value in values.items())
                )
        self.stdout.write(version.get_verdict_display())
        self.stdout.write(_("It is live.") if version.is_live else _("It is not live."))
