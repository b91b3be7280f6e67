import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime

import polib
import pytest
from django.conf import settings
from django.template import engines
from django.utils import translation

CATALOGUE = "locale/nl/LC_MESSAGES/django"
SOURCES = ("vangnet", "triage", "learning", "annotation", "accounts", "templates", "locale")


def entries(catalogue):
    return {(entry.msgctxt, entry.msgid): entry.msgstr_plural or entry.msgstr for entry in catalogue}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_every_string_has_its_dutch(tmp_path):
    for folder in SOURCES:
        shutil.copytree(settings.ASSETS / folder, tmp_path / folder)
    unconfigured = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    extract = [sys.executable, "-m", "django", "makemessages", "--locale", "nl"]
    subprocess.run(extract, cwd=tmp_path, env=unconfigured, check=True, capture_output=True)
    catalogue = polib.pofile(tmp_path / f"{CATALOGUE}.po")
    assert len(catalogue) > 100
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_the_compiled_catalogue_is_up_to_date():
    path = settings.ASSETS / CATALOGUE
    assert entries(polib.mofile(f"{path}.mo")) == entries(polib.pofile(f"{path}.po"))


def test_translations_keep_their_placeholders():
    def placeholders(text):
        return set(re.findall(r"%(?:\(\w+\))?[\d.]*[sdf]", text))

    for entry in polib.pofile(settings.ASSETS / f"{CATALOGUE}.po"):
        assert placeholders(entry.msgstr or entry.msgstr_plural[1]) == placeholders(
            entry.msgid_plural or entry.msgid
        )


@pytest.mark.parametrize(
    ("language", "expected"),
    [("nl", "ma 1 mrt, 00:30; maart 2027"), ("en", "Mon 1 Mar, 00:30; March 2027")],
)
def test_only_english_months_have_a_capital(language, expected):
    page = engines["django"].from_string(
        '{{ at|date:"D j M, H:i" }}; {{ at|date:"F Y" }}{{ never|date:"j M" }}'
    )
    with translation.override(language):
        assert page.render({"at": datetime(2027, 2, 28, 23, 30, tzinfo=UTC)}) == expected
