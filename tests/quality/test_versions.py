"""A second version of the scheme drops one question and replaces the answers to another."""

import sys
from dataclasses import replace

import pytest

from annotation.models import Annotation
from annotation.quality.adjudication import open_disputes
from annotation.scheme import SCHEME, SCHEMES
from annotation.scheme.tree import Option
from learning.corpus import labelled_posts
from tests.builders import UNRELATED, about_author
from tests.quality.readers import read

pytestmark = pytest.mark.django_db
WORDING = replace(SCHEME.question["wording"], options=(Option("open", "Openly"), Option("veiled", "Veiled")))
SECOND = replace(SCHEME, version=2, questions=(*SCHEME.questions[:5], WORDING))


def in_second_version(severity):
    answers = about_author(severity, wording=["veiled"])
    return {question: answers[question] for question in SECOND.question}


@pytest.fixture
def old(monkeypatch):
    """Two readings from before the upgrade."""
    readings = read(about_author("high", risk=["method"]), about_author("low"))
    monkeypatch.setitem(SCHEMES, 2, SECOND)
    first = SCHEME
    for name, module in list(sys.modules.items()):
        if name.startswith(("annotation.", "learning.")) and vars(module).get("SCHEME") is first:
            monkeypatch.setattr(module, "SCHEME", SECOND)
    monkeypatch.setattr(Annotation._meta.get_field("scheme_version"), "get_default", lambda: 2)
    return readings


def test_old_readings_keep_their_words_and_their_labels(old, client_of, staff):
    (new,) = read(in_second_version("low"), post=old[0].post)
    assert new.scheme_version == 2
    assert ("Risk factors", "A method") in Annotation.objects.get(pk=old[0].pk).summary
    page = client_of(staff).get(f"/quality/posts/{new.post_id}/").text
    assert all(words in page for words in ("Directly", "A method", "Veiled", "Scheme 1"))
    assert page.count("Choose this reading") == 1
    assert labelled_posts()[0].labels == {"relevant": True, "severe": True, "high": True}


def test_an_old_reading_cannot_become_a_new_gold_label(old, client_of, staff):
    form = {"action": "adopt", "reading": old[0].pk, "seen": f"{old[0].pk},{old[1].pk}"}
    response = client_of(staff).post(f"/quality/posts/{old[0].post_id}/", form, follow=True)
    assert "does not answer the current questions" in response.text
    assert len(open_disputes()) == 1


def test_labels_are_compared_across_versions_and_questions_within_one(old, client_of, staff):
    read(UNRELATED, UNRELATED), read(in_second_version("low"), in_second_version("low"))
    client = client_of(staff)
    for query, questions, texts in (("", 6, 2), ("?version=1", 8, 1)):
        figures = client.get(f"/quality/{query}").context
        assert figures["tasks"][0].posts == 3
        assert (len(figures["questions"]), figures["questions"][0].posts) == (questions, texts)
        statistics = client.get(f"/quality/counts/{query}").context["statistics"]
        assert (statistics.texts, statistics.tree.texts) == (3, texts)
    assert client.get("/quality/?version=3").status_code == 404
