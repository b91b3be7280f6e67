import pytest
import standardwebhooks
from axe_playwright_python.sync_playwright import Axe
from django.db import connection
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts.models import Role
from tests.alerts.helpers import make_staff, send, urgent_case
from tests.browser import PHONE
from triage.alerts.models import AlertSettings, Line, Shift, Webhook
from triage.alerts.urls import urlpatterns

MAIL = "/settings/alerts/mail/"
SERVER = {"host": "127.0.0.1", "port": 587, "security": "starttls", "sender": "vangnet@example.org"}
LOGIN = {"username": "vangnet", "password": " geheim "}


def check_layout(page):
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_an_admin_sets_up_both_channels_and_sees_a_test_alert_arrive(page_of, live_server, mail_server, web):
    page = page_of(make_staff("admin", role=Role.ADMIN), viewport=PHONE)
    page.goto("/settings/alerts/")
    page.click("text=Set up a mail server")
    page.get_by_label("SMTP server").fill("127.0.0.1")
    page.get_by_label("Port", exact=True).fill(str(mail_server.port))
    page.get_by_label("Encryption").select_option("none")
    page.get_by_label("Sender’s address").fill("vangnet@example.org")
    page.click("button:text('Save')")
    page.click("text=Add a webhook")
    page.get_by_label("Name").fill("Pager")
    page.get_by_label("Address").fill(web.url)
    page.click("button:text('Save')")
    secret = page.inner_text("#secret")
    page.click("text=Back to the alerts")
    page.click("button:text('Send a test alert')")
    page.wait_for_selector("text=on its way")
    web.status = 503
    send()
    expect(page.locator("#deliveries")).to_contain_text("status 503")
    check_layout(page)
    web.status = 200
    page.click("text=Try again now")
    page.wait_for_selector("text=Trying again")
    send()
    page.reload()
    expect(page.locator("#deliveries .tag")).to_have_text(["Delivered", "Delivered"])
    assert f"{live_server.url}/desk/" in mail_server.mails[0].body
    assert standardwebhooks.Webhook(secret).verify(*web.calls[1])["type"] == "alert.test"


def test_an_admin_adds_and_removes_shifts(page_of, admin):
    make_staff("noor")
    page = page_of(admin, viewport=PHONE)
    page.goto("/desk/rota/")
    page.get_by_label("Staff member").select_option(label="noor")
    for day in page.locator("[name=weekdays]").all():
        day.check()
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Brussels")
    page.get_by_label("Start time").fill("08:00")
    page.get_by_label("End time").fill("08:00")
    page.click("button:text('Add')")
    expect(page.locator("#on-duty dd")).to_have_text(["noor", "Nobody"])
    expect(page.locator("#gaps")).to_contain_text("at every hour")
    check_layout(page)
    page.locator("#week button").first.click()
    expect(page.locator("#gaps")).to_contain_text("Mon")
    assert Shift.objects.count() == 6


def test_staff_see_the_rota_and_change_nothing(client_of, team):
    client = client_of(team.off)
    assert "Add a shift" not in client.get("/desk/rota/").text
    paths = [f"/{url.pattern}".replace("<int:pk>", "1") for url in urlpatterns if url.name != "rota"]
    assert {client.post(path).status_code for path in paths} == {403}


def test_stored_secrets_are_not_shown_again(client_of, admin, webhook, web):
    client = client_of(admin)
    client.post(MAIL, SERVER | LOGIN)
    client.post("/settings/alerts/heartbeat/", {"heartbeat_url": web.url})
    assert AlertSettings.objects.values_list("password", "heartbeat_url").get() == (" geheim ", web.url)
    pages = "".join(client.get(f"/settings/alerts/{path}").text for path in ("", "mail/", "heartbeat/"))
    assert [secret for secret in ("geheim", "secret-path", webhook.secret) if secret in pages] == []


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"security": "none"}, "never sent without encryption"),
        ({"host": "localhost"}, "Give the password for this server"),
        ({"username": "", "password": "x"}, "Give the username"),
        ({"password": "geheïm"}, "only ASCII"),
        ({"port": 0}, "greater than or equal to 1"),
    ],
)
def test_a_stored_password_goes_nowhere_else(client_of, admin, change, problem):
    client = client_of(admin)
    client.post(MAIL, SERVER | LOGIN)
    assert problem in client.post(MAIL, SERVER | {"username": "vangnet"} | change).text
    assert AlertSettings.objects.values(*SERVER, *LOGIN).get() == SERVER | LOGIN


def test_a_password_is_kept_until_its_username_or_server_is_removed(client_of, admin):
    client = client_of(admin)
    for change, password in [
        (SERVER | {"username": "vangnet", "sender": "other@example.org"}, " geheim "),
        (SERVER, ""),
        ({"remove": ""}, ""),
    ]:
        client.post(MAIL, SERVER | LOGIN)
        assert client.post(MAIL, change).status_code == 302
        assert AlertSettings.current().password == password


def test_addresses_off_the_allow_list_are_refused(client_of, admin, settings, web):
    settings.ALLOWED_PRIVATE_HOSTS = []
    for path, data in {
        "mail/": SERVER,
        "webhooks/new/": {"name": "Pager", "url": web.url},
        "heartbeat/": {"heartbeat_url": web.url},
    }.items():
        assert "not on the public internet" in client_of(admin).post(f"/settings/alerts/{path}", data).text
    assert (AlertSettings.objects.count(), Webhook.objects.count()) == (0, 0)


def test_a_webhook_with_a_password_needs_https(client_of, admin, web):
    data = {"name": "Pager", "url": web.url.replace("//", "//user:geheim@")}
    assert "Use https://" in client_of(admin).post("/settings/alerts/webhooks/new/", data).text


@pytest.mark.parametrize("url", ["vangnet.example.org", "https://example.org/desk/", "https://a@example.org"])
def test_links_start_with_a_bare_web_address(client_of, admin, url):
    response = client_of(admin).post("/settings/alerts/links/", {"public_url": url, "language": "nl"})
    assert list(response.context["form"].errors) == ["public_url"]


@pytest.mark.parametrize("path", ["/settings/alerts/", "/desk/rota/"])
def test_more_rows_take_no_more_queries(client_of, admin, smtp, path):
    client, counts = client_of(admin), []
    for name in "abc":
        make_staff(name, Line.FIRST)
        urgent_case()
        send()
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert len(set(counts)) == 1
