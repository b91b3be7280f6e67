import re
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from accounts.models import Link, Role, User
from tests.accounts.steps import NEW_PASSWORD, actions, enrol, fresh_code, give_password, is_in, logged_in
from tests.alerts.helpers import PUBLIC_URL, later, make_staff
from triage.alerts.links import send_requested_links

NOOR = {"username": "noor", "role": "staff", "email": "noor@example.org"}


def mailed_path(smtp):
    return re.search(f"^{PUBLIC_URL}(/\\S+)", smtp.mails[-1].body, re.M)[1]


def ask(name, **options):
    reply = Client(**options).post(reverse("forgotten"), {"username": name})
    send_requested_links()
    return re.search("<main.*", reply.text, re.S)[0]


def test_without_a_mail_server_the_admin_is_shown_an_invitation_that_works_once(client_of, admin, client):
    address = client_of(admin).post(reverse("people"), NOOR).context["address"]
    assert address.split("/")[-2] not in str(Link.objects.values().get())
    assert client.get(address).status_code == 200
    assert client.post(address, NEW_PASSWORD).url == reverse("enrol") and not is_in(client)
    enrol(client)
    assert client.get("/").url == reverse("desk")
    assert Client().post(address, NEW_PASSWORD).status_code == 404
    assert actions() == ["invited", "password_changed", "second_factor_changed", "logged_in"]


def test_a_mailed_invitation_is_not_shown_and_expires(client_of, admin, smtp, client):
    shown = client_of(admin).post(reverse("people"), NOOR, follow=True, headers={"Host": "localhost"}).text
    path = mailed_path(smtp)
    assert path not in shown and smtp.addressees() == [NOOR["email"]]
    with later(hours=71):
        assert client.get(path).status_code == 200
    with later(hours=73):
        assert client.post(path, NEW_PASSWORD).status_code == 404


def test_links_start_with_the_public_url_of_the_server_if_it_has_one(client_of, admin, smtp, settings):
    settings.PUBLIC_URL = "https://centrum.example.org"  # outranks the address that an admin has stored
    invite = partial(client_of(admin).post, reverse("people"))
    shown = invite({"username": "sam", "role": "volunteer"}).context["address"]
    invite(NOOR)
    [mailed] = re.findall(r"^http\S+", smtp.mails[-1].body, re.M)
    for address in (shown, mailed):
        assert address.startswith("https://centrum.example.org/login/link/")


def test_an_invitation_that_cannot_be_mailed_is_shown_with_the_reason(client_of, admin, smtp):
    smtp.unknown.add(NOOR["email"])
    reply = client_of(admin).post(reverse("people"), NOOR)
    assert "refused this person’s address" in reply.text and f"{PUBLIC_URL}/login/link/" in reply.text


@pytest.mark.parametrize(
    ("password", "repeated", "problem"),
    [
        ("te kort", "te kort", "too short"),
        ("password1234", "password1234", "too common"),
        ("noor@example.org", "noor@example.org", "too similar"),
        ("vier woorden na elkaar", "vier woorden", "differ"),
    ],
)
def test_a_poor_password_is_refused_and_the_link_kept(client_of, admin, client, password, repeated, problem):
    address = client_of(admin).post(reverse("people"), NOOR).context["address"]
    assert problem in client.post(address, {"new_password": password, "repeated": repeated}).text
    assert client.post(address, NEW_PASSWORD).status_code == 302


def test_a_reset_by_mail_changes_nothing_without_the_second_factor(smtp, client):
    sam = make_staff("sam")
    earlier = logged_in(sam)
    ask("SAM@example.org", headers={"Host": "localhost"})
    path = mailed_path(smtp)
    assert "not right" in client.post(path, {**NEW_PASSWORD, "code": "wrong"}).text
    assert (is_in(earlier), is_in(client)) == (True, False)
    client.post(path, {**NEW_PASSWORD, "code": fresh_code()})
    assert (is_in(earlier), is_in(client), is_in(logged_in(sam))) == (False, True, False)
    assert client.get(path).status_code == 404


def test_the_answer_is_the_same_whoever_is_asked_for_and_mail_is_sparing(smtp):
    make_staff("sam"), make_staff("gone"), make_staff("new").authenticator.delete()
    User.objects.filter(username="gone").update(is_active=False)
    assert len({ask(name) for name in ("sam", "sam", "niemand", "gone", "new")}) == 1
    assert smtp.addressees() == ["sam@example.org"]
    assert ["Too many tries" in ask("niemand") for _ in range(6)] == [False] * 5 + [True]


def test_a_requested_link_outlasts_a_mail_server_that_is_down(smtp, client):
    make_staff("sam")
    smtp.stop()
    ask("sam")
    smtp.start()
    for _ in range(2):
        send_requested_links()
    assert len(smtp.mails) == 1 and client.get(mailed_path(smtp)).status_code == 200


@pytest.mark.parametrize("change", ["new_link", "reset_phone", "address", "disabled"])
def test_a_link_dies_with_what_it_was_given_for(client_of, admin, smtp, client, change):
    sam, boss = make_staff("sam"), client_of(admin)
    ask("sam")
    path, page = mailed_path(smtp), reverse("person", args=[sam.pk])
    as_before = {"role": Role.STAFF, "email": sam.email, "is_active": True}
    if change == "address":
        boss.post(page, as_before | {"email": "other@example.org"})
    elif change == "disabled":
        boss.post(page, as_before | {"is_active": False}), boss.post(page, as_before)
    else:
        boss.post(reverse(change, args=[sam.pk]))
    assert client.get(path).status_code == 404


def test_an_admins_link_leaves_the_password_working_and_does_not_let_the_admin_in(
    client_of, admin, staff, client
):
    address = client_of(admin).post(reverse("new_link", args=[staff.pk])).context["address"]
    assert client.post(address, NEW_PASSWORD).context["form"].errors.keys() == {"code"}
    assert give_password(staff).reply.url == reverse("code")
