import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from accounts.models import User
from annotation.quality.adjudication import open_disputes
from tests.browser import PHONE
from tests.builders import UNRELATED, about_author, annotate, make_post
from tests.quality.readers import news, read
from tests.queries import count_page_queries
from vangnet import demo

LISTS = ["/quality/", *(f"/quality/{name}/" for name in ("disagreements", "decisions", "counts", "media"))]


@pytest.mark.parametrize("address", [*LISTS, "/quality/second-look/"])
def test_an_empty_page_says_so_and_is_closed_to_volunteers(client_of, staff, volunteer, address):
    assert "card empty" in client_of(staff).get(address).text
    assert client_of(volunteer).get(address).status_code == 403


@pytest.mark.parametrize("address", LISTS)
def test_more_readings_take_no_more_queries(client_of, staff, address):
    def add():
        read(news(), news("method"))
        annotate(make_post(), news(), annotator=staff, origin="adjudication")

    add()
    few = count_page_queries(client_of(staff), address)
    for _ in range(4):
        add()
    assert count_page_queries(client_of(staff), address) == few


def test_a_post_stays_text_and_its_author_stays_hidden(client_of, staff):
    post = make_post("<b>vet</b>", author="els_1990")
    read(news(), news("method"), post=post)
    for address in ("/quality/disagreements/", "/quality/media/", f"/quality/posts/{post.pk}/"):
        page = client_of(staff).get(address).text
        assert "&lt;b&gt;vet" in page
        assert "els_1990" not in page


def test_the_pages_need_no_scikit_learn():
    pages = "annotation.quality.urls, learning.views.second_look"
    code = f"import sys, django; django.setup(); import {pages}; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_staff_settle_a_disagreement_in_the_browser(page_of, staff):
    read(about_author("low"), about_author("high"))
    page = page_of(staff)
    page.goto("/quality/disagreements/")
    page.get_by_role("link", name="View", exact=True).click()
    expect(page.get_by_role("row").filter(has_text="differs")).to_contain_text(["Low", "High"])
    page.get_by_role("button", name="Choose this reading").last.click()
    expect(page.get_by_role("heading", name="Nothing waits for a decision")).to_be_visible()
    page.get_by_role("link", name="Decisions").click()
    expect(page.get_by_text("Severity: High")).to_be_visible()


def test_staff_write_their_own_reading_and_return_to_the_list(page_of, staff):
    read(UNRELATED, {"relevance": ["figurative"]})
    page = page_of(staff)
    page.goto("/quality/disagreements/")
    page.get_by_role("link", name="View", exact=True).click()
    page.get_by_role("button", name="Write my own reading").click()
    page.get_by_role("button", name="In another sense").click()
    expect(page.get_by_role("heading", name="Nothing waits for a decision")).to_be_visible()
    assert staff.annotation_set.get(origin="adjudication").answers == {"relevance": ["other_sense"]}


def test_the_demos_pages_are_accessible_and_fit_a_phone(page_of, admin):
    demo.load(staff_member=admin)
    readers = User.objects.filter(username__startswith="demo-reader")
    assert [(one.is_active, one.has_usable_password()) for one in readers] == [(False, False)] * 2
    page = page_of(admin, viewport=PHONE, color_scheme="dark")
    settings = ["/settings/guidelines/", "/settings/guidelines/severity/"]
    for address in [*LISTS, f"/quality/posts/{open_disputes()[0].post_id}/", *settings]:
        assert page.goto(address).ok
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
