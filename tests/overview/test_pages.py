import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import timezone
from playwright.sync_api import expect

from annotation.models import Reason
from tests.browser import PHONE
from tests.builders import STATUS_BAR, flag, make_post
from triage.cases import close_case, take_case
from triage.models import Outcome


@pytest.fixture
def case(staff):
    case = flag(make_post("Geheime woorden", author="lotte", source="dagboek"), Reason.HIGH)
    take_case(case=case, actor=staff)
    close_case(case=case, actor=staff, outcome=Outcome.NOT_AT_RISK, last_flag=case.lead_id, note="Notitie")
    make_post()
    return case


def test_staff_go_from_the_charts_to_the_report_and_its_spreadsheet(page_of, staff, case):
    page = page_of(staff, viewport=PHONE)
    page.goto("/overview/")
    page.get_by_role("link", name="7 days").click()
    expect(page.get_by_role("img", name="False alarms").locator("circle")).to_have_count(1)
    page.locator("#cases").get_by_role("link", name="Watch").click()
    expect(page.get_by_role("img", name="False alarms").locator("circle")).to_have_count(0)
    page.locator("summary", has_text="The charts as a table").click()
    expect(page.locator("details tbody tr")).to_have_count(7)
    for link in ("Figures", "Monthly report"):
        page.get_by_role("link", name=link).click()
        page.wait_for_load_state()
        assert Axe().run(page).violations_count == 0
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    rows = {row["Measure"]: row for row in csv.DictReader(lines, delimiter=";")}
    assert (rows["Incoming posts"]["All"], rows["Flagged posts"]["All"]) == ("2", "1")
    assert (rows["False alarms (%)"]["Urgent"], rows["False alarms (%)"]["Watch"]) == ("100", "")


@pytest.mark.parametrize("ending", ["", "csv/"])
def test_the_report_names_nobody(client_of, admin, staff, case, ending):
    text = client_of(admin).get(f"/overview/report/{timezone.localdate():%Y/%m}/{ending}").text
    assert "Not at risk" in text
    secrets = ["Geheime", "lotte", "dagboek", "Notitie", case.author.pseudonym, staff.username]
    assert [secret for secret in secrets if secret in text] == []


def test_an_empty_centre_says_so_whatever_is_asked(client_of, staff):
    for query in ("", "?span=year", "?span=x&band=y"):
        assert "No live posts came in" in client_of(staff).get(f"/overview/{query}").text


@pytest.mark.parametrize("month", ["2024/13", "2024/0", "0/1", "9999/12"])
def test_a_month_that_has_not_been_has_no_report(client_of, staff, month):
    assert client_of(staff).get(f"/overview/report/{month}/").status_code == 404


@pytest.mark.parametrize("path", ["", "report/", "report/2024/1/csv/"])
def test_volunteers_are_kept_out(client_of, volunteer, path):
    assert client_of(volunteer).get(f"/overview/{path}").status_code == 403


def test_the_overview_takes_a_query_a_day_and_nine_more(client_of, staff, case, django_assert_num_queries):
    client = client_of(staff)
    with django_assert_num_queries(7 + 9 + STATUS_BAR):
        client.get("/overview/?span=week")


def test_a_dutch_chart_has_its_months_in_lower_case(client_of, staff, case):
    page = client_of(staff).get("/overview/", headers={"Accept-Language": "nl"}).text
    months = re.findall(r">\d+ ([A-Za-z]{3})</text>", page)
    assert months and all(month.islower() for month in months)
