"""Follows every link of the demo, so that a new page is checked without being listed."""

import re
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings as configured
from django.urls import reverse
from playwright.sync_api import expect

from learning.models import Run
from learning.runs import request_run
from learning.tasks import refill_queue, score_posts, train_models
from tests.browser import PHONE
from triage.tasks import open_cases
from vangnet import demo

ASSETS = configured.ASSETS
DOWNLOADS = re.compile(r"/(csv|libsvm|rejected|schema)/$")
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]}


def test_every_page_is_accessible_in_light_and_dark_and_fits_a_phone(page_of, admin, retrain, settings):
    small_assets, settings.ASSETS, settings.ENCODER = settings.ASSETS, ASSETS, ""
    demo.load(admin)
    settings.ASSETS = small_assets
    candidate = retrain().version
    request_run(kind=Run.Kind.CURVES)
    for task in (train_models, score_posts, refill_queue, open_cases):
        task()
    settings.ASSETS = ASSETS

    page = page_of(admin, viewport=PHONE, locale="nl-BE")
    waiting, shapes, problems = ["/", "/login/", f"/models/{candidate.pk}/", "/nergens/"], set(), []
    while waiting:
        path = waiting.pop()
        response = page.goto(path)
        assert response.status == (404 if path == "/nergens/" else 200), path
        if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
            problems.append((path, "scrolls sideways"))
        for scheme, options in (("light", WCAG), ("dark", {"runOnly": ["color-contrast"]})):
            page.emulate_media(color_scheme=scheme)
            violations = Axe().run(page, options=options).response["violations"]
            problems += [(path, scheme, one["id"], one["nodes"][0]["html"]) for one in violations]
        for link in page.eval_on_selector_all("a[href^='/']", "links => links.map(link => link.href)"):
            target = urlsplit(link).path
            if (
                shape := re.sub(r"\d+|(?<=/settings/guidelines/).+", "0", target)
            ) not in shapes and not DOWNLOADS.search(target):
                shapes.add(shape)
                waiting.append(target)
    assert len(shapes) > 40
    assert problems == []


def test_tabs_keep_to_one_row_on_a_phone_with_the_current_one_in_view(page_of, admin):
    page = page_of(admin, viewport=PHONE, locale="nl-BE")
    for name, side in ("agreement", "after"), ("terms", "before"), ("experiments", "before"):
        page.goto(reverse(name))
        tabs = page.locator(f".tabs.more-{side}")
        expect(tabs.locator("[aria-current]")).to_be_in_viewport(ratio=0.99)
        assert len({link.bounding_box()["y"] for link in tabs.locator("a").all()}) == 1
