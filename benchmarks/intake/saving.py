"""How long a volunteer waits for a save in a large centre: after a start, in a rescoring and in an import."""

import subprocess
import time
from argparse import Namespace

from django.core.management import call_command
from django.core.management.commands import migrate

from accounts.models import Role
from annotation.models import CarePolicy, Post, Unscored
from annotation.practice import skip_practice
from benchmarks.intake.posts import posts_file
from benchmarks.intake.stages import promote_a_copy
from benchmarks.scale.places import Place
from benchmarks.stack import report
from benchmarks.workbench_crowd import work
from benchmarks.workbench_visitor import Visitor
from learning.models import Score
from tests.centre import MANAGE, Centre, eventually

SAVES, PAUSE = 100, 0.05


def measure(place: Place, options: Namespace) -> None:
    path, centre = posts_file(options), Centre(place.home)
    call_command(migrate.Command(), verbosity=0, skip_checks=True)  # or `serve` would first make a backup
    CarePolicy.objects.update_or_create(pk=1, defaults={"severe_limit": 1000})
    centre.start()
    try:
        volunteer = Visitor(centre, Role.VOLUNTEER)
        skip_practice(user=volunteer.user)

        def save(load: str) -> None:
            shift = work(volunteer, SAVES, PAUSE)
            assert not shift.errors, "a save failed"
            report(f"save and next post, {load}", shift.seconds)

        time.sleep(10)  # for the workers to start
        save("ten seconds after the start")
        old = promote_a_copy()
        eventually(Score.objects.filter(version__gt=old).exists)
        save("in a rescoring")
        assert Score.objects.filter(version=old).exists(), "the rescoring ended too soon"
        command = [*MANAGE, "import_posts", path, "--source", "stream"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as importer:
            eventually(Unscored.objects.exists)
            save("in an import")
            assert importer.poll() is None, "the import ended too soon"
            importer.kill()
        print(f"The centre ended with {Post.objects.count()} posts")
    finally:
        centre.stop()
