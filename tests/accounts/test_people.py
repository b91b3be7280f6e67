from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from accounts.audit.models import Entry
from accounts.models import Role, Scope, Token, User
from accounts.tokens import issue_token, revoke_token
from tests.accounts.steps import is_in, logged_in
from tests.alerts.helpers import later, make_staff
from tests.api.conftest import Program
from tests.builders import flag, make_post, make_user, next_assignment
from triage.alerts.models import Cause, Line, Shift
from triage.cases import take_case
from triage.health import pipeline_notices
from triage.models import Case
from vangnet.people.changes import add_person, change_person


@pytest.fixture
def change(client_of, admin):
    def post(user, **fields):
        form = {"role": user.role, "is_active": True, "email": user.email, **fields}
        return client_of(admin).post(reverse("person", args=[user.pk]), form)

    return post


def test_enabling_someone_again_revives_no_login_and_no_token(change, staff):
    leaver = make_user(Role.ADMIN)
    login = logged_in(leaver)
    programs = [
        Program(issue_token(name="forum", owner=owner, issuer=issuer, scopes=[Scope.READ_CASES]))
        for owner, issuer in ((leaver, staff), (staff, leaver), (staff, staff))
    ]
    change(leaver, is_active=False)
    assert not is_in(logged_in(leaver))
    change(leaver)
    assert (is_in(login), is_in(logged_in(leaver))) == (False, True)
    assert [program.get("/api/v1/cases/").status_code for program in programs] == [401, 401, 200]


@pytest.mark.parametrize("loss", [{"is_active": False}, {"role": "volunteer"}])
def test_leaving_the_staff_frees_cases_and_shifts(change, admin, loss):
    sam, case = make_staff("sam", Line.FIRST), flag(make_post())
    login = logged_in(sam)
    take_case(case=case, actor=sam)
    change(sam, name="Sam")
    assert (Case.objects.get().owner, is_in(login)) == (sam, True)
    change(sam, name="Sam", **loss)
    assert (Case.objects.get().state, Shift.objects.exists(), is_in(login)) == ("waiting", False, False)
    entry = Entry.objects.latest("pk")
    assert (entry.actor, entry.subject) == (admin.username, f"user {sam.pk}")
    assert entry.details == {"changed": list(loss), **loss}


def test_a_disabled_volunteers_post_goes_to_the_next(change, volunteer):
    post, other = make_post(), make_user()
    assert (next_assignment(annotator=volunteer).post, next_assignment(annotator=other)) == (post, None)
    change(volunteer, is_active=False)
    assert next_assignment(annotator=other).post == post


def test_an_admin_cannot_lock_themselves_out(change, admin):
    change(admin, role="volunteer", name="Ada", is_active=False)
    admin.refresh_from_db()
    assert (admin.name, admin.role, admin.is_active) == ("Ada", Role.ADMIN, True)


def test_two_admins_cannot_each_remove_the_other_and_an_invited_one_does_not_count(admin):
    other = make_user(Role.ADMIN)
    add_person(actor=admin, username="invited", role=Role.ADMIN)
    change_person(user=other, actor=admin, role=Role.STAFF)
    with pytest.raises(ValidationError, match="without an admin"):
        change_person(user=admin, actor=other, is_active=False)
    assert User.objects.get(pk=admin.pk).is_active


def test_logins_can_be_ended_by_their_owner_and_by_an_admin(client_of, admin, staff):
    here, elsewhere = logged_in(staff), logged_in(staff)
    here.post(reverse("log_out_elsewhere"))
    assert (is_in(here), is_in(elsewhere)) == (True, False)
    client_of(admin).post(reverse("log_out_person", args=[staff.pk]))
    assert not is_in(here)


def test_a_token_gives_notice_then_stops_and_raises_a_fault(client_of, admin):
    def notices():
        return [(notice.is_fault, notice.cause) for notice in pipeline_notices() if "“forum”" in notice.text]

    asked = {"name": "forum", "owner": admin.pk, "scopes": [Scope.PUSH], "rate": 600, "days": 90}
    program = Program(client_of(admin).post(reverse("tokens"), asked).context["secret"])
    post = {"source": "forum", "text": "moe"}
    assert program.post("/api/v1/posts/", post).status_code == 201
    with later(days=59):
        assert notices() == []
    with later(days=61):
        assert notices() == [(False, None)]
    Token.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert program.post("/api/v1/posts/", post).json()["code"] == "expired_token"
    assert notices() == [(True, Cause.SOURCE_SILENT)]
    revoke_token(token=Token.objects.get(), actor=admin)
    assert notices() == []
    trail = Entry.objects.filter(action="token_changed").order_by("pk")
    assert [entry.details["change"] for entry in trail] == ["issued", "revoked"]
