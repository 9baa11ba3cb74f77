import re
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth import get_user
from django.core import mail
from django.utils import timezone
from post_office.models import Email

from games.players import outbox
from games.players.accounts.bans import shut_out
from games.players.accounts.tokens import create_token
from games.players.mail import send_email
from games.players.models import Player
from tests.games.tables.builders import PASSWORD, client_for, guest, latest, member, table_of

pytestmark = pytest.mark.django_db

ASK, ENTER = "/accounts/login/code/", "/accounts/login/code/confirm/"
NEW_PASSWORD = {"password1": "nine of hearts", "password2": "nine of hearts"}
CODE = re.compile(r"(?m)^[A-Z]{4}-[A-Z]{4}$")


def confirmed(name="Mia", verified=True):
    player = member(name)
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=verified)
    return player


def last_code():
    return CODE.search(mail.outbox[-1].body)[0]


def ask(client, address="mia@example.com"):
    return client.post(ASK, {"email": address}, follow=True)


def enter(client, code=None, **fields):
    return client.post(ENTER, {"code": code or last_code(), **fields}, follow=True)


def test_a_guest_logs_in_by_a_code_typed_any_old_way_and_keeps_their_game():
    mia, gil = confirmed(), guest()
    table, client = table_of(gil), client_for(gil)
    ask(client, "MIA@example.com")
    code = last_code()
    assert "log in as Mia" in mail.outbox[0].body
    assert code not in mail.outbox[0].subject

    page = enter(client, " " + code.lower().replace("-", "\N{NO-BREAK SPACE}"), next="/settings/")

    assert (get_user(client), page.request["PATH_INFO"], latest(table).seat_of(mia.pk)) == (mia, "/settings/", 0)
    ask(other := client_for())
    enter(other, code)
    assert get_user(other).is_anonymous


def test_only_the_mailbox_learns_who_has_an_account_and_only_a_confirmed_one_gets_a_code():
    EmailAddress.objects.create(user=confirmed("Mia"), email="new@example.com")
    confirmed("Una", verified=False)
    pages = set()
    for name in "mia", "una", "new", "who":
        client = client_for()
        for page in ask(client, f"{name}@example.com"), enter(client, "AAAA-AAAA"):
            pages.add(re.sub(r"\w{64}|\w+@example.com", "", page.text))
    assert len(pages) == 2
    assert [bool(CODE.search(letter.body)) for letter in mail.outbox] == [True, False, False, False]
    assert ["not confirmed it" in letter.body for letter in mail.outbox] == [False, True, False, False]


def test_a_new_code_replaces_the_last_and_has_ten_minutes_of_its_own(client, timeline):
    mia = confirmed()
    ask(client)
    first = last_code()
    timeline.traveller.shift(590)
    ask(client)
    assert "Only the latest one works" in enter(client, first).text
    timeline.traveller.shift(590)
    enter(client)
    assert get_user(client) == mia


@pytest.mark.parametrize(("wait", "guesses"), [(601, 0), (3600, 0), (0, 5)])
def test_a_code_ends_with_time_or_wrong_guesses_and_the_player_is_told(client, timeline, wait, guesses):
    confirmed()
    ask(client)
    timeline.traveller.shift(wait)
    for _ in range(guesses):
        page = enter(client, "♠")
    assert not guesses or "too many wrong codes" in page.text
    page = enter(client, next="/daily/")
    assert get_user(client).is_anonymous
    assert "That code has expired" in page.text
    assert page.redirect_chain == [(f"{ASK}?next=%2Fdaily%2F", 302)]


def test_someone_who_is_waiting_for_a_code_can_use_their_password_after_all(client):
    mia = confirmed()
    ask(client)
    client.post("/accounts/login/", {"login": "Mia", "password": PASSWORD})
    assert get_user(client) == mia


def test_a_club_can_ask_for_codes_but_one_mailbox_is_not_flooded(client):
    for number in range(40):
        assert client.post(ASK, {"email": f"{number}@example.org"}).url == ENTER
    refused = ["Too many codes" in ask(client).text for _ in range(4)]
    assert (refused, len(mail.outbox)) == ([False, False, False, True], 43)
    assert f'href="{ENTER}"' in ask(client).text


def test_a_code_goes_before_other_mail_and_is_not_tried_after_it_expires(client, settings, timeline):
    settings.EMAIL_BACKEND = "games.players.outbox.OutboxBackend"
    settings.POST_OFFICE = {"BACKENDS": {"default": "django.core.mail.backends.locmem.EmailBackend"}}
    confirmed()
    send_email("ann@example.org", "Your game is soon.")
    ask(client)
    assert Email.objects.latest("pk").expires_at == timezone.now() + timedelta(minutes=10)
    outbox.send_a_spell()
    assert [letter.to for letter in mail.outbox] == [["mia@example.com"], ["ann@example.org"]]


def test_a_banned_member_is_told_why_only_after_the_code_and_gets_in_once_it_is_served(client, timeline):
    shut_out(mia := confirmed(), "Rude words", timezone.now() + timedelta(hours=1))
    assert "Rude words" not in ask(client).text + client.get("/accounts/inactive/").text
    assert "Rude words" in enter(client).text
    assert get_user(client).is_anonymous
    assert b"mia@example.com" in client.get("/settings/data/").getvalue()
    timeline.traveller.shift(3601)
    ask(client)
    enter(client)
    assert get_user(client) == mia


@pytest.mark.parametrize(
    ("url", "form", "is_done"),
    [
        ("/accounts/email/", {"action_add": "", "email": "b@example.org"}, lambda mia: len(mia.addresses()) == 2),
        ("/accounts/password/set/", NEW_PASSWORD, Player.has_usable_password),
        ("/settings/delete/", {"sure": "on"}, lambda mia: mia.deleted_at),
    ],
)
def test_a_member_with_no_password_confirms_a_change_by_a_code(url, form, is_done):
    (mia := confirmed()).set_unusable_password()
    mia.save()
    client = client_for(mia)
    assert client.post(url, form, follow=True).request["PATH_INFO"] == "/accounts/reauthenticate/code/"
    page = client.post("/accounts/reauthenticate/code/", {"next": url}, follow=True)
    assert "That is not the code" in client.post(page.request["PATH_INFO"], {"code": "no", "next": url}).text
    assert not is_done(Player.objects.get())
    client.post(page.request["PATH_INFO"], {"code": last_code(), "next": url})
    if "email" not in form:  # the others are never kept, to be sent unasked
        assert not is_done(Player.objects.get())
        client.post(url, form)
    assert is_done(Player.objects.get())


def test_the_address_in_use_cannot_be_removed():
    client_for(mia := confirmed()).post("/accounts/email/", {"action_remove": "", "email": mia.email})
    assert EmailAddress.objects.get().verified


def test_a_reset_takes_an_address_back_from_a_stranger_who_registered_with_it(client):
    squatter = client_for(mia := confirmed(verified=False))
    squatter.post("/accounts/email/", {"action_add": "", "email": "stranger@example.org"})
    create_token(mia, "Back door")
    for address in "stranger@example.org", mia.email:
        client.post("/accounts/password/reset/", {"email": address})
    change, to_stranger, reset = (re.search(r"http://testserver(\S+)", letter.body)[1] for letter in mail.outbox)
    assert to_stranger == "/accounts/signup/"

    client.post(client.get(reset).url, NEW_PASSWORD)

    squatter.post(change)
    assert (get_user(squatter).is_anonymous, Player.objects.get().addresses()) == (True, {mia.email})
    assert not mia.tokens.exists()
    assert EmailAddress.objects.get().verified
