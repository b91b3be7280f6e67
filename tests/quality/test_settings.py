import pytest
from django.utils import translation

from annotation.models import Post, Preferences
from annotation.posts import twin_key
from annotation.quality.guidelines import worded_scheme
from annotation.quality.models import GuidelineText, QualityPolicy
from annotation.quality.second_reading import is_double_read
from annotation.scheme import SCHEME

ADDRESS = "/settings/guidelines/severity/"


def double_read():
    return {number for number in range(1000) if is_double_read(Post(twin_key=twin_key(f"Tekst {number}")))}


def test_a_tenth_is_read_twice_and_a_larger_share_keeps_those(client_of, admin):
    tenth = double_read()
    client_of(admin).post("/settings/guidelines/", {"second_reading_share": 30})
    more = double_read()
    assert (len(tenth), len(more)) == (pytest.approx(100, abs=30), pytest.approx(300, abs=45))
    assert tenth < more


@pytest.mark.parametrize("share", ["101", "-1", "ten", ""])
def test_an_impossible_share_is_refused(client_of, admin, share):
    response = client_of(admin).post("/settings/guidelines/", {"second_reading_share": share})
    assert response.context["form"].errors
    assert QualityPolicy.current().second_reading_share == 10


@pytest.fixture
def reword(client_of, admin):
    def save(changes):
        forms = client_of(admin).get(ADDRESS).context["wordings"]
        shown = {field.html_name: field.value() for form in forms for field in form}
        return client_of(admin).post(ADDRESS, shown | changes)

    return save


def test_own_texts_apply_to_their_language_in_one_query(reword, django_assert_num_queries):
    reword({"nl-guideline": "Vraag het aan Els.", "nl-high": "Ook een afscheidsbrief"})
    assert GuidelineText.objects.count() == 2
    with translation.override("nl"), django_assert_num_queries(1):
        severity = worded_scheme().question["severity"]
    assert (severity.guideline, severity.options[2].hint) == ("Vraag het aan Els.", "Ook een afscheidsbrief")
    assert worded_scheme() == SCHEME


def test_an_emptied_text_brings_the_standard_one_back(reword):
    reword({"en-guideline": "Ask Els."})
    reword({"en-guideline": " "})
    assert worded_scheme() == SCHEME


def test_a_text_that_is_too_long_saves_nothing_and_loses_nothing(reword):
    response = reword({"nl-guideline": "Vraag het aan Els.", "en-guideline": "x" * 2001})
    assert "at most 2000 characters" in response.text
    assert "Vraag het aan Els." in response.text
    assert not GuidelineText.objects.exists()


@pytest.mark.parametrize("address", ["/guidelines/", "/annotate/"])
def test_volunteers_read_the_centres_own_words_as_text(reword, client_of, volunteer, address):
    reword({"en-guideline": "Ask <Els> first."})
    Preferences.objects.create(user=volunteer, wants_practice=False)
    assert "Ask &lt;Els&gt; first." in client_of(volunteer).get(address, follow=True).text
