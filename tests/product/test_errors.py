"""What people see when a page, or a part of one, fails."""

from django.db import connection
from django.urls import reverse
from playwright.sync_api import expect


def test_an_address_that_only_takes_a_form_is_not_a_blank_page(client_of, volunteer):
    reply = client_of(volunteer).get(reverse("logout"))
    assert (reply.status_code, reply["Allow"]) == (405, "POST")
    assert "Nothing has been changed" in reply.text


def test_a_server_error_names_the_language_that_it_is_in(client_of, staff):
    def fail(*arguments):
        raise ValueError

    client = client_of(staff, raise_request_exception=False)
    with connection.execute_wrapper(fail):
        page = client.get(reverse("desk")).text
    assert '<html lang="en">' in page and "Something went wrong" in page


def test_a_part_that_could_not_be_refreshed_is_called_outdated_until_it_has_been(page_of, admin):
    page = page_of(admin)
    page.goto(reverse("export"))
    for fail in (lambda route: route.fulfill(status=500), lambda route: route.abort()):
        page.route(page.url, fail, times=1)
        page.check("[name=with_names]")
        expect(page.locator("#outdated")).to_be_visible()
        page.uncheck("[name=with_names]")
        expect(page.locator("#outdated")).to_be_hidden()
