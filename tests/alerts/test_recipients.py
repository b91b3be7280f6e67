import pytest
from django.db import transaction

from accounts.models import Role, User
from annotation.models import Reason
from tests.alerts.helpers import BACKUP, FIRST, OFF, later, link, make_staff, send, urgent_case
from tests.builders import flag, make_post
from triage import cases
from triage.alerts.models import Delivery, Shift
from triage.alerts.raising import escalate_untaken_cases
from triage.flags import flag_post
from triage.models import Case
from triage.returns import return_idle_cases


@pytest.fixture
def told(smtp, team):
    def addressees():
        escalate_untaken_cases()
        send()
        return smtp.addressees()

    return addressees


def test_the_first_line_gets_a_link_and_a_band_and_nothing_else(smtp, team):
    case = urgent_case(text="Zeldzame woorden.", author="Marieke", source="Nachtforum")
    send()
    [mail] = smtp.mails
    assert (mail.to, mail.subject) == (FIRST, "[Vangnet] Urgent: A case is waiting")
    assert mail.body.split() == f"Urgent: A case is waiting {link(case)}".split()
    for secret in ("Zeldzame", "Marieke", "Nachtforum", case.author.pseudonym):
        assert secret.encode() not in mail.raw


def test_a_case_and_its_delivery_are_stored_together_or_not_at_all(smtp, team):
    post = make_post()
    with transaction.atomic():
        flag_post(post=post, actor=team.off, reason=Reason.HIGH)
        assert Delivery.objects.count() == 1
        transaction.set_rollback(True)
    assert (Case.objects.count(), Delivery.objects.count()) == (0, 0)


def test_with_nobody_on_duty_all_active_staff_are_told(told):
    Shift.objects.all().delete()
    make_staff("volunteer", role=Role.VOLUNTEER)
    User.objects.filter(username="backup").update(is_active=False)
    urgent_case()
    assert told() == [FIRST, OFF]


@pytest.mark.parametrize("change", [{"email": ""}, {"is_active": False}, {"role": Role.VOLUNTEER}])
def test_the_backup_stands_in_for_a_first_line_that_cannot_be_reached(told, change):
    User.objects.filter(username="first").update(**change)
    urgent_case()
    assert told() == [BACKUP]


def test_an_untaken_case_goes_to_the_backup_and_then_to_all_staff(told):
    urgent_case()
    expected = {0: [FIRST], 7: [], 8: [BACKUP], 14: [], 16: [BACKUP, FIRST, OFF], 30: []}
    for minutes, people in expected.items():
        with later(minutes=minutes):
            assert told() == people


@pytest.mark.parametrize(("reason", "reminded"), [(Reason.HIGH, [BACKUP, FIRST, OFF]), (Reason.SEVERE, [])])
def test_only_an_urgent_case_keeps_reminding_all_staff(told, reason, reminded):
    flag(make_post(), reason)
    with later(hours=5):
        assert set(told()) == {BACKUP, FIRST, OFF}
    with later(hours=7):
        assert told() == reminded


def test_a_taken_case_does_not_escalate_until_it_returns(told, team):
    cases.take_case(case=urgent_case(), actor=team.first)
    assert told() == [FIRST]
    with later(minutes=20):
        assert told() == []
    with later(minutes=61):
        return_idle_cases()
        assert told() == [FIRST]
    with later(minutes=70):
        assert told() == [BACKUP]


def test_a_raised_case_alerts_again_and_escalates_by_its_new_deadline(told):
    flag(make_post(author="a"))
    assert told() == [FIRST]
    flag(make_post(author="a"))
    assert told() == []
    urgent_case(author="a")
    assert told() == [FIRST]
    with later(minutes=8):
        assert told() == [BACKUP]


@pytest.mark.parametrize("action", [cases.release_case, cases.escalate_case])
def test_letting_go_or_calling_for_help_reaches_someone_else(told, team, action):
    case = urgent_case()
    cases.take_case(case=case, actor=team.first)
    told()
    action(case=case, actor=team.first)
    assert told() == [BACKUP]


def test_whoever_holds_a_case_hears_of_its_hand_over_and_of_new_flags(told, team):
    case = flag(make_post(author="a"))
    cases.take_case(case=case, actor=team.first)
    told()
    cases.hand_over_case(case=case, actor=team.first, recipient=team.off)
    assert told() == [OFF]
    cases.add_note(case=case, actor=team.first, note="Gebeld.")
    assert told() == []
    flag(make_post(author="a"))
    assert told() == [OFF]
    urgent_case(author="a")
    assert told() == [FIRST, OFF]


def test_an_archive_alerts_nobody(told, webhook, web):
    urgent_case(is_live=False)
    with later(days=1):
        assert (told(), web.calls) == ([], [])
