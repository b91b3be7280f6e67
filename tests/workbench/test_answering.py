"""The questions in Chromium."""

from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from annotation.assignments import serve_for_adjudication
from annotation.care import note_taken
from annotation.models import Annotation, Preferences, Suggestion
from annotation.views.workbench.state import ABOUT_ONESELF
from tests.browser import PHONE
from tests.builders import UNRELATED, about_author, annotate, make_post, make_user
from tests.workbench.steps import SEVERE_KEYS, marked_words, press, wait_for


def asked(page):
    return page.locator(".asking:visible h2")


def key_down(page, **event):
    page.dispatch_event("body", "keydown", event)


def test_an_irrelevant_post_costs_one_key_and_a_severe_one_six(queued, volunteer, bench_of):
    irrelevant, severe = queued("<b>Mooi</b> weer", "Ik wil dood")
    page = bench_of(volunteer)
    expect(page.locator("#post")).to_have_text("<b>Mooi</b> weer")
    press(page, "4")
    wait_for(page, "saved")
    press(page, *SEVERE_KEYS)
    wait_for(page, "sent")
    assert irrelevant.annotations.get().answers == UNRELATED
    assert severe.annotations.get().answers == about_author("intermediate")
    expect(page.locator("#empty")).to_be_visible()


def test_number_keys_go_by_position_and_a_slip_answers_nothing(queued, volunteer, bench_of):
    queued(count=1)
    page = bench_of(volunteer)
    key_down(page, code="Digit4", key="4", repeat=True)
    key_down(page, code="Numpad4", key="ArrowLeft")
    key_down(page, code="Digit1", key="&")  # a Belgian keyboard without Shift
    expect(asked(page)).to_have_text("What sort of text is it?")
    page.dblclick("[data-option=personal]")
    expect(asked(page)).to_have_text("How does suicide come up?")
    expect(page.locator("[data-question=kind] [aria-pressed=true]")).to_have_count(0)
    assert not Annotation.objects.exists()


def test_going_back_drops_later_answers_and_undo_brings_the_post_back(queued, volunteer, bench_of):
    post, following, *_ = queued(count=7)
    page = bench_of(volunteer)
    press(page, "5", "3", *["Backspace"] * 4, "2", "Enter", "2", "Enter")
    wait_for(page, "saved")
    assert post.annotations.get().answers.keys() == {"relevance", "genre", "risk", "protective"}
    press(page, "u")
    wait_for(page, "undone")
    expect(page.locator("#post")).to_have_text(post.text)
    page.click(".answered:has-text('Relevance')")
    press(page, "4")
    wait_for(page, "saved")
    assert post.annotations.get(is_current=True).answers == UNRELATED
    expect(page.locator("#post")).to_have_text(following.text)


def test_one_key_accepts_a_suggestion_with_its_spans(queued, volunteer, bench_of):
    [post] = queued("😔 Ik wil dood")
    answers, spans = {**ABOUT_ONESELF, "severity": ["high"]}, [{"kind": "suicidal", "start": 2, "end": 13}]
    Suggestion.objects.create(post=post, answers=answers, spans=spans, model_version=1)
    page = bench_of(volunteer)
    expect(page.locator("#suggestion")).to_contain_text("Severity: High")
    press(page, "y", "1", "Enter", "2", "Enter")
    wait_for(page, "sent")
    assert post.annotations.get().accepted_suggestion
    assert marked_words(post) == [("suicidal", "Ik wil dood")]


def test_hidden_text_takes_no_answers_and_a_post_can_be_passed_on(queued, volunteer, bench_of):
    _, following = queued(count=2)
    page = bench_of(volunteer)
    press(page, "h", "4")
    expect(page.locator("#post")).to_be_hidden()
    expect(page.locator(".support:visible")).to_contain_text("1813")
    press(page, "h", "g")
    expect(page.locator(".examples q:visible").first).to_contain_text("letters")
    press(page, "p")
    wait_for(page, "passed")
    expect(page.locator("#post")).to_have_text(following.text)
    assert not Annotation.objects.exists()


def test_single_keys_can_be_turned_off(queued, volunteer, bench_of):
    Preferences.objects.update(uses_keys=False)
    queued(count=1)
    page = bench_of(volunteer)
    press(page, "1", "h")
    expect(asked(page)).to_have_text("Is this post about suicide?")


def test_a_break_is_proposed_after_heavy_posts_and_after_a_long_stretch(queued, volunteer, bench_of):
    queued(count=12)
    page = bench_of(volunteer)
    for done in range(1, 11):
        expect(page.locator("#break")).to_be_hidden()
        if done > 3:
            page.clock.set_system_time(page.evaluate("Date.now()") / 1000 + 4 * 60)
        press(page, *(SEVERE_KEYS if done <= 3 else "4"))
        expect(page.locator("#today")).to_have_text(str(done))
        if done == 3:
            page.click("#no-break")
    page.click("#take-break")
    expect(page.locator("#post")).to_be_hidden()


def test_an_adjudication_starts_from_a_reading_and_returns_to_the_list(volunteer, staff, page_of):
    post = make_post()
    reading = annotate(post, about_author("low"), annotator=volunteer)
    page = page_of(staff)
    page.goto(serve_for_adjudication(post=post, annotator=staff, start_from=reading))
    page.click(".answered:has-text('Severity')")
    press(page, "3", *["Enter"] * 4)
    page.wait_for_url(f"**{reverse('disagreements')}")
    assert post.annotations.get(origin=Annotation.Origin.ADJUDICATION).answers == about_author("high")


def test_a_newcomers_pages_are_accessible_and_fit_a_phone(queued, page_of):
    [post, _] = queued("Een " + "heel" * 40 + " lang woord", count=1)
    spans = [{"kind": "suicidal", "start": 0, "end": 170}]
    Suggestion.objects.create(post=post, answers=ABOUT_ONESELF, spans=spans, model_version=1)
    page = page_of(make_user(), viewport=PHONE)

    def check(selector):
        page.wait_for_selector(selector)
        assert Axe().run(page).response["violations"] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]

    page.click("#start-practice")
    page.wait_for_selector("#bench:visible")
    press(page, "4")
    check("#next")
    press(page, "Enter")
    page.click("#skip-practice")
    check("#suggestion:visible")
    page.emulate_media(color_scheme="dark")
    press(page, "y", "g", "e")
    check("#unmark:visible")
    press(page, "Escape", *SEVERE_KEYS[1:])
    wait_for(page, "sent")
    note_taken([post.annotations.get().pk])
    page.reload()
    page.click("#dismiss")
    page.click("a:visible:text('My work')")
    check("text=Taken up by staff")
    page.click("text=Revisit")
    check("text=History")
    page.click("a:visible:text('talk to someone')")
    check("text=Ask for a talk")
