from tests.alerts.helpers import later, link, send, urgent_case
from tests.builders import flag, make_post
from triage.alerts.packing import FLOOD, LISTED


def test_a_flood_waits_for_a_digest_while_an_urgent_case_goes_at_once(smtp, team):
    for _ in range(FLOOD + 3):
        last = flag(make_post())
        send()
    assert len(smtp.addressees()) == FLOOD
    urgent = urgent_case()
    send()
    assert [link(urgent) in mail.body for mail in smtp.mails] == [True]
    with later(minutes=6):
        send()
    assert smtp.mails[1].subject == "[Vangnet] Digest: 3 cases need attention"
    assert link(last) in smtp.mails[1].body


def test_an_urgent_case_overtakes_a_backlog_and_stays_out_of_its_digest(smtp, team):
    for _ in range(LISTED + 2):
        flag(make_post())
    urgent = urgent_case()
    send()
    first, digest = smtp.mails
    assert link(urgent) in first.body
    assert link(urgent) not in digest.body
    assert f"{LISTED + 2} cases" in digest.subject
    assert "The others are on the desk" in digest.body


def test_in_a_flood_of_urgent_cases_each_gets_its_link(smtp, team):
    urgent = [urgent_case() for _ in range(LISTED + 2)]
    send()
    assert [mail.subject for mail in smtp.mails] == [
        f"[Vangnet] Urgent: {count} cases need attention" for count in (LISTED, 2)
    ]
    assert all(link(case) in smtp.mails[0].body + smtp.mails[1].body for case in urgent)
