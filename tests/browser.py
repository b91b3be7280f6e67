"""Chromium, logged in to a real server."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.builders import PASSWORD

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 844}


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))


@pytest.fixture
def log_in(chromium):
    """Opens a browser of its own for a person. A script error or a policy violation fails the test."""
    contexts, errors = [], []

    def open_page(address, username, password=PASSWORD, **options):
        defaults = {"base_url": address, "locale": "en-GB", "viewport": DESKTOP}
        contexts.append(chromium.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        page.goto("/login/")
        submit_login(page, username, password)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page_of(live_server, log_in):
    return lambda user, **options: log_in(live_server.url, user.username, **options)


def submit_login(page, username, password=PASSWORD):
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    page.press("[name=password]", "Enter")
    page.wait_for_selector("details.account")
