import os
import subprocess
import sys

from django.conf import settings
from django.db import connection

from tests.alerts.helpers import later, link, send, urgent_case
from tests.centre import eventually
from triage.alerts.models import Message

# A real Celery worker, on the test's database and with a broker of its own.
WORKER = """
import sys
from django.conf import settings
from vangnet.celery import app
settings.DATABASES["default"]["NAME"] = sys.argv[1]
app.send_task("triage.alerts.tasks.send_alerts")
app.worker_main(["--quiet", "worker", "--queues=alerts", "--without-mingle", "--without-gossip"])
"""


def test_no_alert_is_lost_when_the_worker_is_killed_while_sending(transactional_db, smtp, team, tmp_path):
    case = urgent_case()
    smtp.hangs = True
    (tmp_path / "broker").mkdir()
    own = {
        "VANGNET_HOME": str(tmp_path),
        "CELERY_BROKER_URL": "",
        "VANGNET_ALLOWED_PRIVATE_HOSTS": "127.0.0.1",
    }
    command = [sys.executable, "-c", WORKER, connection.settings_dict["NAME"]]
    with subprocess.Popen(command, env=os.environ | own, cwd=settings.PACKAGE.parent) as worker:
        try:
            eventually(lambda: smtp.is_hanging)
        finally:
            worker.kill()
    smtp.hangs = False
    send()
    assert smtp.mails == []  # for all that another worker knows, the first is still sending
    with later(seconds=31):
        send()
    [mail] = smtp.mails
    assert link(case) in mail.body
    assert str(Message.objects.exclude(sent_at=None).get().pk) in mail.id
