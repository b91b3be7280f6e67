import subprocess
import sys

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from annotation.models import Author, Draw, QueueEntry
from annotation.practice import skip_practice
from annotation.quality.models import QualityPolicy
from annotation.spelling import normalizing
from annotation.spelling.models import Correction
from annotation.spelling.views import _pieces
from classifier.encoder import Encoder
from learning.models import Score
from learning.promotion import promote_version
from learning.tasks import read_posts, score_posts
from tests.browser import PHONE
from tests.builders import UNRELATED, annotate, flag, make_post, make_user, next_assignment
from tests.workbench.steps import drag, marked_words, press, wait_for
from triage.search.tasks import index_posts


@pytest.fixture
def correct(client_of, staff):
    client = client_of(staff)
    return lambda post, **fields: client.post(f"/overview/posts/{post.pk}/spelling/", fields)


@pytest.fixture
def search(client_of, staff):
    client = client_of(staff)
    return lambda words: client.post("/overview/search/", {"words": words})


def queue(*texts):
    QualityPolicy(pk=1, second_reading_share=0).save()
    posts = [make_post(text) for text in texts]
    for post in posts:
        QueueEntry.objects.create(post=post, twin_key=post.twin_key, rank=post.pk, draw=Draw.UNCERTAIN)
    return posts


def test_search_finds_a_post_by_its_standard_words_and_marks_the_written_ones(search):
    make_post("😢 kwil nie mr leven, z3lfm00rd")
    make_post("ik wil koffie")
    assert '<mark class="word">kwil nie mr</mark>' in search('"wil niet meer"').text
    assert '<mark class="word">z3lfm00rd</mark>' in search("zelfm*").text
    assert len(search('"kwil nie"').context["results"]) == 1
    assert search('"z3lfm00rd 😢"').context["results"] == []


def test_a_correction_reaches_other_posts_and_search_and_leaves_with_its_post(correct, search):
    taught, other = make_post("😢" * 60 + " naar bxl", author="lotte"), make_post("ik woon in bxl")
    index_posts()
    assert correct(taught, written="BXL", standard="Brussel").status_code == 302
    index_posts()
    assert [result.post for result in search("brussel").context["results"]] == [other, taught]
    assert normalizing.normalizer().normalize("uit bxl") == "uit brussel"
    Author.objects.all().delete()
    assert not Correction.objects.exists()
    assert normalizing.normalizer().normalize("uit bxl") == "uit bxl"


def test_a_picked_word_is_corrected_in_that_place_only_and_can_be_left_as_written(correct):
    post = make_post("kwil nie mr leven, ik zag mr peeters gwn")
    correct(post, written="mr", standard="meneer", start=26)
    correct(post, written="gwn", standard="")
    assert [edit.standard for edit in normalizing.edits_of([post])[0]] == ["ik wil", "niet", "meer", "meneer"]


@pytest.mark.parametrize(
    ("written", "standard", "cause"),
    [
        ("nie", "wel", "may not add or remove a negation"),
        ("dood", "niet dood", "may not add or remove a negation"),
        ("doo", "dood", "not in the post"),
        ("@lotte", "lotte", "not in the post"),
        ("kwil", "<b>ik</b>", "without punctuation"),
    ],
)
def test_an_unsafe_correction_is_refused(correct, written, standard, cause):
    assert cause in correct(make_post("kwil nie dood @lotte"), written=written, standard=standard).text
    assert not Correction.objects.exists()


def test_a_volunteer_gets_only_their_own_posts_and_cannot_correct(client_of, volunteer):
    [post] = queue("kwil <i>nie</i>")
    address = f"/annotate/{next_assignment(annotator=volunteer).pk}/standard/"
    client = client_of(volunteer)
    assert '<ins title="kwil">ik wil</ins> &lt;i&gt;' in client.get(address).text
    assert "/spelling/" not in client.get(address).text
    assert client_of(make_user()).get(address).status_code == 404
    assert {
        client.get(f"/overview/posts/{post.pk}/{page}/").status_code for page in ("standard", "spelling")
    } == {403}


def test_no_edit_gives_away_what_a_reader_may_not_see(correct, volunteer):
    post = make_post("kwoon in de Kerkstraat 12")
    correct(post, written="Kerkstraat", standard="Grote Kerkstraat")
    shown = "".join(piece.standard or piece.written for piece in _pieces(post, volunteer))
    assert shown == "ik woon in de " + "•" * 13


def test_a_centre_with_english_posts_has_no_standard_dutch(client_of, staff, settings, search):
    settings.POST_LANGUAGE = "en"
    post = make_post("kwil nie")
    assert "Standard Dutch" not in client_of(staff).get(f"/overview/posts/{post.pk}/").text
    assert search("niet").context["results"] == []


def test_the_web_server_starts_without_the_normalizer():
    check = "import sys, vangnet.wsgi, vangnet.urls; print({'marisa_trie', 'wordfreq'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"


def test_the_workbench_keeps_standard_dutch_open_and_marks_the_original(page_of, volunteer):
    skip_practice(user=volunteer)
    first, _ = queue("😢 kwil nie mr leven", "tis mooi weer")
    page = page_of(volunteer)
    page.wait_for_selector("#bench:visible")
    press(page, "n")
    expect(page.locator(".standard .excerpt")).to_have_text("😢 ik wil niet meer leven")
    drag(page, first.text + " ", "kwil nie mr")
    press(page, "s")
    page.click("#shortcut")
    press(page, "2", "1", "Enter", "2", "Enter")
    wait_for(page, "sent")
    expect(page.locator(".standard .excerpt")).to_have_text("het is mooi weer")
    assert marked_words(first) == [("suicidal", "kwil nie mr")]


def test_staff_go_from_a_case_to_correcting_a_word(page_of, staff):
    case = flag(make_post("kzie het nie mr zitte"))
    page = page_of(staff, viewport=PHONE)
    page.goto(f"/desk/cases/{case.pk}/")
    page.get_by_text("Standard Dutch").click()
    page.goto(page.get_by_role("link", name="Correct the spelling").get_attribute("href"))
    page.get_by_role("button", name="zitten").click()
    page.keyboard.type("zitten nu\n")
    expect(page.locator(".post.standard")).to_have_text("ik zie het niet meer zitten nu")
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert Axe().run(page).response["violations"] == []


def test_each_model_keeps_the_spelling_that_it_was_trained_with(settings, retrain, correct, monkeypatch):
    settings.NORMALIZE = True
    starter, read = retrain().version, []
    encode = Encoder._encode
    monkeypatch.setattr(Encoder, "_encode", lambda self, texts: read.extend(texts) or encode(self, texts))

    def sentences_read():
        read.clear()
        score_posts()
        read_posts()
        return sorted(read)

    annotate(make_post("tis mooi weer"), UNRELATED)
    taught = make_post("kwil nr bxl")
    assert sentences_read() == ["het is mooi weer", "ik wil naar bxl"]
    correct(taught, written="bxl", standard="Brussel")
    make_post("uit bxl")
    assert sentences_read() == ["uit bxl"]

    promote_version(version=retrain().version)
    assert sentences_read() == ["ik wil naar brussel", "uit brussel"]
    promote_version(version=starter)
    assert sentences_read() == []
    assert set(Score.objects.values_list("version", "stage")) == {(starter.pk, "deep")}
