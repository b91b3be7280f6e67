"""The first admin's way from a printed password to a centre that watches."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.management import call_command
from django.urls import reverse
from playwright.sync_api import expect

from accounts.models import User
from annotation.models import Source
from annotation.tasks import import_uploads
from learning.models import Pulse
from tests.alerts.helpers import later, send
from tests.alerts.servers import MailServer
from tests.backup.steps import PASSPHRASE
from tests.builders import make_post
from triage.alerts.models import Cause, Webhook
from triage.alerts.raising import raise_alert
from triage.health import notices
from vangnet.management.commands import serve
from vangnet.start.steps import steps_of


@pytest.fixture
def mail_server(settings):
    settings.ALLOWED_PRIVATE_HOSTS = ["127.0.0.1"]
    server = MailServer()
    server.start()
    yield server
    server.stop()


def test_the_first_admin_is_led_through_every_step(live_server, log_in, mail_server, tmp_path, monkeypatch):
    [printed] = serve.Command().prepare().values()
    page = log_in(live_server.url, "admin", printed=printed)

    def follow(step, label):
        page.locator(f"#{step}[aria-current]").get_by_text(label, exact=True).last.click()

    def submit(button, **fields):
        for name, value in fields.items():
            field = page.locator(f"main [name={name}]")
            (field.select_option if field.evaluate("e => e.matches('select')") else field.fill)(str(value))
        with page.expect_navigation():
            page.get_by_role("button", name=button, exact=True).click()

    expect(page.locator("#done")).to_have_text("0 of 7 done")
    assert Axe().run(page).response["violations"] == []
    follow("source", "Add a source")
    submit("Save", name="forum", purpose="To reach people at risk.", legal_basis="f", health_exception="h")
    page.click("#way-back")

    follow("posts", "Upload a file")
    page.set_input_files("[name=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"text\nHoi\n"})
    submit("Show the preview", source="forum")
    submit("Import")
    import_uploads()
    page.click("#way-back")

    follow("people", "Invite someone")
    submit("Invite", username="sam", name="Sam", role="staff")
    page.click("#way-back")

    follow("alerts", "Set up a mail server")
    submit("Save", host="127.0.0.1", port=mail_server.port, security="none", sender="vangnet@example.org")
    page.click("#way-back")
    follow("alerts", "Add your e-mail address")
    submit("Save", email="admin@example.org")
    page.click("#way-back")

    follow("rota", "Add a shift")
    page.get_by_label("Monday").check()
    submit("Add", person="Sam", starts="09:00", ends="17:00")
    page.click("#way-back")

    follow("test", "Send a test alert")
    expect(page.get_by_text("on its way")).to_be_visible()
    send()
    assert mail_server.addressees() == ["admin@example.org"]
    page.click("#way-back")

    monkeypatch.setenv(*next(iter(PASSPHRASE.items())))
    expect(page.locator("#done")).to_have_text("6 of 7 done")
    call_command("backup", tmp_path)
    follow("backup", "Check again")
    submit("To the desk")
    page.goto("/")
    assert (page.url, page.locator("#way-back").count()) == (live_server.url + reverse("desk"), 0)


def test_a_bare_source_and_an_undelivered_test_alert_do_not_count(admin):
    Source.objects.create(name="forum")
    Webhook.objects.create(name="Pager", url="http://127.0.0.1/")
    assert raise_alert(cause=Cause.TEST, people=[admin])
    assert [step.name for step in steps_of(admin) if step.is_done] == ["alerts"]


def test_dismissed_steps_stay_in_the_menu(admin, client_of):
    User.objects.update(is_guided=True)
    client = client_of(admin)
    assert client.get("/").url == reverse("start")
    client.post(reverse("start"))
    desk = client.get("/", follow=True)
    assert desk.request["PATH_INFO"] == reverse("desk")
    assert desk.text.count(reverse("start")) == 1


def test_a_new_centre_has_no_fault_until_a_post_could_be_missed(db):
    def faults():
        Pulse.beat("desk")
        return [notice.cause or notice.page for notice in notices() if notice.is_fault]

    assert (faults(), len(notices())) == ([], 2)
    make_post()
    assert faults() == ["alerts"]
    with later(minutes=3):
        assert faults() == [Cause.SCORING_STALLED, "alerts"]


def test_the_steps_do_not_hide_a_stalled_worker(page_of, admin):
    page = page_of(admin)
    page.goto(reverse("start"))
    faults = page.locator(".notice.fault:visible")
    expect(faults).to_contain_text("The worker that opens cases is not running")
    Pulse.beat("desk")
    expect(faults).to_have_count(0, timeout=10_000)
