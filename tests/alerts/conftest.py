from types import SimpleNamespace

import pytest

from tests.alerts.helpers import PUBLIC_URL, make_staff
from tests.alerts.servers import MailServer, WebServer
from triage.alerts.models import AlertSettings, Line, Webhook


@pytest.fixture(autouse=True)
def _local_servers_are_allowed(settings):
    settings.ALLOWED_PRIVATE_HOSTS = ["127.0.0.1"]


def configure(**fields):
    AlertSettings.objects.update_or_create(
        pk=1, defaults={"public_url": PUBLIC_URL, "language": "en", **fields}
    )


@pytest.fixture
def mail_server():
    server = MailServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def smtp(db, mail_server):
    configure(host="127.0.0.1", port=mail_server.port, security="none", sender="vangnet@example.org")
    return mail_server


@pytest.fixture
def web():
    server = WebServer()
    yield server
    server.stop()


@pytest.fixture
def webhook(db, web):
    configure()
    return Webhook.objects.create(name="Pager", url=web.url)


@pytest.fixture
def team(db):
    return SimpleNamespace(
        first=make_staff("first", Line.FIRST), backup=make_staff("backup", Line.BACKUP), off=make_staff("off")
    )
