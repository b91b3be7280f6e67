import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.polling.models import Feed, Watch
from annotation.polling.silence import gap_warnings, watch_source
from tests.browser import PHONE
from tests.builders import STATUS_BAR, make_post
from tests.polling.sites import add_feed, poll, rss, stored

FORM = {"name": "forum", "kind": "discourse", "interval_seconds": 60, "is_active": "on", "quiet_hours": 24}


def test_an_admin_adds_a_feed_deals_with_a_gap_and_removes_it(page_of, admin, site):
    page = page_of(admin, viewport=PHONE)
    page.goto("/settings/feeds/")
    page.get_by_role("link", name="Add a feed or forum").click()
    assert Axe().run(page).violations_count == 0
    page.fill("[name=name]", "blog")
    page.fill("[name=url]", site.url)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Being checked")).to_be_visible()
    for numbers in [(2, 1), (9, 8)]:
        site.pages["/"] = rss(*numbers)
        poll(Feed.objects.get())
    page.get_by_role("button", name="Check now").click()
    expect(page.locator("main").get_by_text("may have been missed")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("button", name="This has been dealt with").click()
    page.get_by_role("link", name="blog").click()
    assert gap_warnings() == []
    page.get_by_text("Remove this live source").click()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("There are no live sources yet")).to_be_visible()
    assert stored() == [1, 2, 8, 9]


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"url": "http://[::1]/"}, "not on the public internet"),
        ({"url": "forum"}, "starts with https://"),
        ({"api_key": "secret"}, "Enter both"),
        ({"api_username": "a b"}, "no spaces"),
        ({"name": "taken"}, "exists already"),
        ({"interval_seconds": 1}, "15"),
        ({"quiet_hours": 0}, "greater than or equal to 1"),
    ],
)
def test_a_mistake_in_the_form_is_named(client_of, admin, site, change, error):
    add_feed(site.url, "taken")
    response = client_of(admin).post("/settings/feeds/new/", {**FORM, "url": site.url, **change})
    assert error in response.text
    assert Feed.objects.count() == 1


def test_a_key_is_never_shown_and_stays_with_its_host(client_of, admin, serve):
    site, other, client = serve(), serve(), client_of(admin)
    feed = add_feed(site.url, kind="discourse", api_username="me", api_key="s3cret")
    address, form = f"/settings/feeds/{feed.pk}/", {**FORM, "url": site.url, "api_username": "me"}
    assert "s3cret" not in client.get(address).text
    assert "Enter both" in client.post(address, {**form, "url": other.url}).text
    assert client.post(address, form).status_code == 302
    assert Feed.objects.get().api_key == "s3cret"
    client.post(address, {**form, "api_username": ""})
    assert Feed.objects.get().api_key == ""


def test_a_pushed_source_has_only_a_limit(client_of, admin):
    source = make_post().source
    watch_source(source=source)
    client_of(admin).post(f"/settings/feeds/{source.pk}/", {"quiet_hours": ""})
    assert (Watch.objects.get().quiet_hours, Feed.objects.count()) == (None, 0)


def test_the_list_is_for_admins_and_takes_four_queries(
    client_of, admin, staff, site, django_assert_num_queries
):
    for name in "abc":
        add_feed(site.url, name)
    watch_source(source=make_post().source)
    client = client_of(admin)
    with django_assert_num_queries(4 + STATUS_BAR):
        assert "Sent through the API" in client.get("/settings/feeds/").text
    assert client_of(staff).get("/settings/feeds/").status_code == 403
