from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from annotation.models import Helplines, Reason
from learning.models import Pulse
from tests.browser import PHONE, submit_login
from tests.builders import STATUS_BAR, flag, make_post
from tests.triage.steps import close, last_flag
from triage.cases import take_case
from triage.models import Band, Case, DeskPolicy


def test_the_desk_shows_the_worst_band_first_and_within_it_the_overdue(client_of, staff):
    mild, late, worse = (flag(make_post(), probability=risk) for risk in (0.5, 0.4, 0.9))
    urgent = flag(make_post(), Reason.HIGH, probability=0.3)
    flag(make_post(is_live=False), Reason.HIGH)
    Case.objects.filter(pk=late.pk).update(due_at=timezone.now() - timedelta(minutes=1))
    bands = client_of(staff).get(reverse("desk")).context["bands"]
    assert [case for band in bands for case in band["cases"]] == [urgent, late, worse, mild]


@pytest.mark.parametrize(("name", "queries"), [("desk", 10), ("handover", 6), ("case", 12)])
def test_more_cases_and_posts_cost_no_more_queries(
    client_of, staff, django_assert_max_num_queries, name, queries
):
    for number in range(12):
        case = flag(
            make_post(author=f"author {number % 6}"), [Reason.HIGH, Reason.SEVERE, Reason.DOUBT][number % 3]
        )
    take_case(case=case, actor=staff)
    client = client_of(staff)
    with django_assert_max_num_queries(queries + STATUS_BAR):
        assert client.get(reverse(name, args=[case.pk] if name == "case" else [])).status_code == 200


def test_a_post_is_shown_as_text(client_of, staff):
    case = flag(make_post("<script>alert(1)</script> ik wil weg"))
    for address in (reverse("desk"), reverse("case", args=[case.pk])):
        assert "&lt;script&gt;alert(1)" in client_of(staff).get(address).text


def test_the_author_and_link_show_only_to_someone_who_gave_a_reason(client_of, staff, admin):
    case = flag(make_post(author="echte_naam", link="https://forum.example/t/7"))
    address, client = reverse("case", args=[case.pk]), client_of(staff)
    refused = client.post(address, {"action": "reveal", "note": " "}, follow=True).text
    revealed = client.post(address, {"action": "reveal", "note": "Contact opnemen"}, follow=True).text
    for secret in ("echte_naam", "forum.example"):
        assert secret in revealed
        assert secret not in refused + client_of(admin).get(address).text


def test_a_link_that_would_run_code_is_not_offered(client_of, staff):
    case = flag(make_post(link="javascript:alert(1)"))
    page = client_of(staff).post(
        reverse("case", args=[case.pk]), {"action": "reveal", "note": "x"}, follow=True
    )
    assert "javascript:" not in page.text


def test_a_refused_action_keeps_the_note(client_of, staff, admin):
    case = flag(make_post())
    take_case(case=case, actor=admin)
    sent = {"action": "close", "outcome": "referred", "last_flag": last_flag(case), "note": "Huisarts gebeld"}
    page = client_of(staff).post(reverse("case", args=[case.pk]), sent).text
    assert "You do not hold this case" in page and "Huisarts gebeld" in page


def test_a_pasted_post_opens_a_case_and_pasting_it_again_no_second(client_of, staff):
    sent = {"text": "Vaarwel\r\nallemaal", "reason": "high", "source": "telefoon", "author": "an"}
    for _ in range(2):
        client_of(staff).post(reverse("report"), sent)
    case = Case.objects.get()
    assert (case.band, case.lead.post.text, case.lead.staff_member) == (
        Band.URGENT,
        "Vaarwel\nallemaal",
        staff,
    )


def test_the_centres_own_texts_replace_the_defaults_and_untouched_ones_stay_translatable(client_of, admin):
    client = client_of(admin)
    forms = client.get(reverse("desk_settings")).context
    client.post(
        reverse("desk_settings"), {**forms["desk"].initial, "minor_protocol": "Bel Jo.", "text": "Lijn: 106"}
    )
    case = flag(make_post())
    page = client.post(
        reverse("case", args=[case.pk]), {"action": "mark", "is_minor": "on"}, follow=True
    ).text
    assert "Bel Jo." in page and "Lijn: 106" in page
    assert (DeskPolicy.current().protocol, Helplines.current().lines) == ("", ["Lijn: 106"])


def test_the_next_shift_reads_what_happened(client_of, staff, admin):
    case = flag(make_post())
    client_of(staff).post(
        reverse("case", args=[case.pk]), {"action": "note", "note": "Moderator antwoordt morgen"}
    )
    close(case, staff)
    page = client_of(admin).get(reverse("handover")).text
    assert "Moderator antwoordt morgen" in page and "No action needed" in page


def test_staff_are_told_when_no_worker_opens_cases(client_of, staff):
    warning = "The worker that opens cases is not running"
    Pulse.beat("desk")
    assert warning not in client_of(staff).get(reverse("status")).text
    Pulse.objects.update(at=timezone.now() - timedelta(minutes=2))
    assert warning in client_of(staff).get(reverse("status")).text


def test_a_new_case_appears_and_is_handled_by_keyboard_alone(page_of, staff):
    page = page_of(staff)
    flag(make_post("Vanavond is het voorbij."), Reason.HIGH)
    expect(page.locator("a.case")).to_contain_text("Vanavond is het voorbij.")
    expect(page).to_have_title("▲ 1 · Desk · Vangnet")
    for keys in (["j", "Enter"], ["t"], ["n", *"ok", "Escape", "Digit4", "c"]):
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)
    case = Case.objects.get()
    assert (case.outcome, case.events.latest("pk").note) == ("emergency", "ok")


def test_a_case_page_follows_changes_but_never_wipes_a_note(page_of, staff, admin):
    case = flag(make_post(author="an"))
    page = page_of(staff, viewport=PHONE)
    page.goto(reverse("case", args=[case.pk]))
    take_case(case=case, actor=admin)
    expect(page.locator("#act h2")).to_have_text(f"{admin} has this case", timeout=10_000)
    page.fill("[name=note]", "half af")
    flag(make_post(author="an"))
    expect(page.locator("#changed")).to_be_visible(timeout=10_000)
    expect(page.locator("[name=note]")).to_have_value("half af")


def count_tones(page):
    page.evaluate(
        "() => { window.tones = 0; OscillatorNode.prototype.start = () => window.tones++; "
        "OscillatorNode.prototype.stop = () => {} }"
    )
    page.click("h1")


def test_an_old_case_that_turns_urgent_is_seen_and_heard_on_any_page(page_of, staff):
    old = flag(make_post(author="an"))
    Case.objects.update(due_at=timezone.now() - timedelta(hours=1))
    flag(make_post(), Reason.HIGH)
    page = page_of(staff)
    page.goto(reverse("report"))
    count_tones(page)
    assert flag(make_post(author="an"), Reason.HIGH) == old
    expect(page.get_by_role("link", name="2 urgent cases are waiting.")).to_be_visible(timeout=10_000)
    expect(page).to_have_title("▲ 2 · Paste in a reported post · Vangnet")
    assert page.evaluate("window.tones") > 0


@pytest.mark.parametrize(("seconds", "words"), [(1, "Just past its deadline"), (600, "10\xa0minutes late")])
def test_the_desk_says_how_late_a_case_is(client_of, staff, seconds, words):
    flag(make_post())
    Case.objects.update(due_at=timezone.now() - timedelta(seconds=seconds))
    assert words in client_of(staff).get(reverse("desk")).text


def test_a_desk_that_cannot_refresh_sounds_and_says_why(page_of, staff):
    page = page_of(staff)
    count_tones(page)
    page.context.set_offline(True)
    expect(page.locator("#not-watching")).to_be_visible(timeout=10_000)
    page.context.set_offline(False)
    expect(page.locator("#not-watching")).to_be_hidden(timeout=10_000)
    page.evaluate("window.tones = 0")
    page.context.clear_cookies()
    expect(page.locator("#login-expired")).to_be_visible(timeout=10_000)
    assert page.evaluate("window.tones") > 0


def test_a_note_outlasts_an_expired_login(page_of, staff):
    case = flag(make_post())
    page = page_of(staff)
    page.goto(reverse("case", args=[case.pk]))
    page.fill("[name=note]", "Moeder gesproken")
    page.context.clear_cookies(name="sessionid")
    expect(page.locator("#login-expired")).to_be_visible(timeout=10_000)
    expect(page.locator(".post")).to_be_hidden()
    with page.expect_popup() as tab:
        page.click("#login-expired a")
    submit_login(tab.value, staff.username)
    expect(page.locator("#login-expired")).to_be_hidden(timeout=10_000)
    page.click("[value=note]")
    expect(page.locator(".history")).to_contain_text("Moeder gesproken")


def test_a_pasted_post_joins_its_authors_case_however_the_source_is_capitalized(client_of, staff):
    case = flag(make_post(author="an", source="forum"))
    sent = {"text": "Vaarwel", "reason": "high", "source": "Forum", "author": "an"}
    assert client_of(staff).post(reverse("report"), sent).url == reverse("case", args=[case.pk])
