import json
import ssl
import subprocess

import pytest
import standardwebhooks
from aiosmtpd.smtp import AuthResult

from accounts.models import User
from tests.alerts.helpers import BACKUP, FIRST, OFF, finish_lanes, later, link, send, urgent_case
from tests.centre import eventually
from triage.alerts.models import AlertSettings, Message, Shift
from triage.alerts.sending import failing, forget_old_messages
from triage.alerts.tasks import send_alerts


def test_no_alert_is_lost_while_the_mail_server_is_down(smtp, team):
    smtp.stop()
    urgent = []
    for hours in range(3):
        with later(hours=hours):
            urgent.append(urgent_case())
            send()
    assert [message.failures for message in failing().order_by("failures")] == [1, 2, 3]
    smtp.start()
    with later(hours=2):
        send()
        assert smtp.mails == []  # backing off
    with later(hours=2, minutes=1):
        send()
        send()
    assert sorted(mail.body.split()[-1] for mail in smtp.mails) == sorted(map(link, urgent))
    assert not failing().exists()


def test_one_refused_address_holds_up_no_other(smtp, team):
    Shift.objects.all().delete()
    smtp.unknown = {FIRST}
    urgent_case()
    send()
    assert smtp.addressees() == [BACKUP, OFF]
    assert "code 550" in failing().get().error


def test_mail_for_someone_who_has_left_is_dropped(smtp, team):
    smtp.unknown = {FIRST}
    urgent_case()
    send()
    User.objects.filter(username="first").update(is_active=False)
    smtp.unknown = set()
    with later(minutes=1):
        send()
    assert (smtp.mails, failing().count()) == ([], 0)


def test_only_delivered_messages_are_forgotten(smtp, team, webhook, web):
    web.status = 500
    urgent_case()
    send()
    with later(days=31):
        forget_old_messages()
    assert Message.objects.get().webhook == webhook


def test_a_message_about_an_erased_case_is_not_sent(smtp, team):
    smtp.unknown = {FIRST}
    case = urgent_case()
    send()
    case.delete()
    smtp.unknown = set()
    with later(minutes=1):
        send()
    assert (smtp.mails, Message.objects.count()) == ([], 0)


def test_a_server_that_is_no_longer_allowed_gets_nothing(smtp, team, web, webhook, settings):
    settings.ALLOWED_PRIVATE_HOSTS = []
    urgent_case()
    send()
    assert (smtp.mails, web.calls) == ([], [])
    assert ["not on the public internet" in message.error for message in failing()] == [True, True]


def test_a_webhook_is_signed_and_holds_only_a_link_and_a_band(webhook, web):
    case = urgent_case(author="Marieke")
    send()
    assert standardwebhooks.Webhook(webhook.secret).verify(*web.calls[0]) == {
        "type": "alert.urgent",
        "timestamp": Message.objects.get().created_at.isoformat(),
        "text": f"Urgent: A case is waiting\n{link(case)}",
        "data": {"count": 1, "alerts": [{"cause": "waiting", "band": "urgent", "url": link(case)}]},
    }


@pytest.mark.parametrize("status", [302, 404, 500])
def test_a_webhook_is_retried_with_the_same_id_and_a_new_timestamp(webhook, web, status):
    web.status = status
    urgent_case()
    send()
    assert str(status) in failing().get().error
    web.status = 200
    with later(minutes=1):
        send()
    (body, headers), (again, new_headers) = web.calls
    assert standardwebhooks.Webhook(webhook.secret).verify(again, new_headers) == json.loads(body)
    assert headers["webhook-id"] == new_headers["webhook-id"]
    assert headers["webhook-timestamp"] < new_headers["webhook-timestamp"]
    assert not failing().exists()


def test_mail_goes_on_while_a_webhook_hangs(transactional_db, smtp, team, webhook, web):
    web.may_answer.clear()
    for count in (1, 2):
        urgent_case()
        send_alerts()
        eventually(lambda count=count: len(smtp.mails) == count and web.calls)
    assert [(call.sent_at, call.failures) for call in webhook.message_set.all()] == [(None, 0)]
    web.may_answer.set()
    finish_lanes()
    assert len(web.calls) == 2


@pytest.fixture
def certificate(tmp_path):
    path = tmp_path / "server.pem"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*command.split(), *names, "-keyout", path, "-out", path], check=True, capture_output=True)
    return path


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize(
    ("security", "offered", "host", "error"),
    [
        ("starttls", "tls_context", "localhost", ""),
        ("tls", "ssl_context", "localhost", ""),
        ("starttls", "tls_context", "127.0.0.1", "certificate is not valid"),
        ("tls", "ssl_context", "127.0.0.1", "certificate is not valid"),
        ("starttls", None, "localhost", "does not offer"),
        ("tls", None, "localhost", "Encryption failed"),
        ("none", None, "localhost", "code 530"),
    ],
)
def test_a_password_travels_only_over_a_verified_link(
    smtp, team, certificate, monkeypatch, security, offered, host, error
):
    passwords = []

    def log_in(server, session, envelope, mechanism, login):
        passwords.append(login.password)
        return AuthResult(success=True)

    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    encryption = {offered: context} if offered else {}
    smtp.start(authenticator=log_in, auth_required=True, auth_require_tls=False, **encryption)
    AlertSettings.objects.update(host=host, security=security, username="vangnet", password="geheim")
    urgent_case()
    send()
    assert error in Message.objects.get().error
    assert (passwords, smtp.addressees()) == (([], []) if error else ([b"geheim"], [FIRST]))
