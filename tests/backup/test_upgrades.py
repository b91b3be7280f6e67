import os
import sys
import time
from pathlib import Path

import pytest
from django.core.management import call_command

from tests.backup.steps import refusal, run_code, succeed
from vangnet import home
from vangnet.backup.tasks import FOLDER, forget_old_backups

NEXT_RELEASE = [sys.executable, str(Path(__file__).parent / "next_release" / "manage.py")]
FILL = """
from tests.builders import make_post
from triage.alerts.models import Webhook

make_post("Van toen.")
Webhook.objects.create(name="pieper", url="https://pieper.example/geheim")
"""
READ_UPGRADED = """
from django.db import connection
from annotation.management.base import Schema
from triage.alerts.models import Webhook

cursor = connection.cursor()
cursor.execute("SELECT text, length, shelf FROM annotation_post, annotation_source")
result = Schema().pending, cursor.fetchall(), Webhook.objects.get().url
"""
UPGRADED = (set(), [("Van toen.", 9, 7)], "https://pieper.example/geheim")


def test_an_upgrade_waits_for_a_backup_that_later_releases_restore(centre, tmp_path):
    folder = Path(centre.environment["VANGNET_HOME"])
    succeed(centre.command("migrate"))
    run_code(centre, FILL)
    centre.manage = NEXT_RELEASE
    centre.environment["PYTHONPATH"] = str(Path(__file__).parents[2])
    with home.in_use(folder):
        assert "stop it first" in refusal(centre.command("migrate"))
    (folder / "backups").touch()
    assert "Nothing was upgraded" in refusal(centre.command("serve", "--port", 0))
    (folder / "backups").unlink()
    (tmp_path / "posts.csv").write_text("text\nHallo\n")
    assert "run “vangnet migrate”" in refusal(centre.command("score", tmp_path / "posts.csv"))

    succeed(centre.command("migrate"))
    assert run_code(centre, READ_UPGRADED) == UPGRADED
    (backup,) = (folder / "backups").iterdir()
    succeed(centre.command("restore", backup, "--replace"))
    assert run_code(centre, READ_UPGRADED) == UPGRADED


@pytest.mark.embedded_only
def test_a_command_without_a_database_says_what_to_run(centre, tmp_path):
    assert "run “vangnet migrate”" in refusal(centre.command("backup", tmp_path / "b"))
    Path(centre.environment["VANGNET_HOME"], "vangnet.sqlite3").write_bytes(b"damaged " * 1000)
    assert "The database cannot be used" in refusal(centre.command("export"))


def test_nothing_is_backed_up_when_nothing_is_pending(admin):
    call_command("migrate", verbosity=0)
    assert not list(FOLDER.glob("*"))


@pytest.mark.parametrize(("ages", "kept"), [([1, 2, 3, 4], [1, 2, 3]), ([29, 31], [29])])
def test_few_backups_are_kept_and_none_for_long(ages, kept, tmp_path, monkeypatch):
    monkeypatch.setattr("vangnet.backup.tasks.FOLDER", tmp_path)
    for days in ages:
        path = tmp_path / f"before-upgrade-{days}.backup"
        path.touch()
        os.utime(path, (0, time.time() - days * 86400))
    forget_old_backups()
    assert sorted(int(path.stem.split("-")[-1]) for path in tmp_path.iterdir()) == kept
