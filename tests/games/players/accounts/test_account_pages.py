import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.urls import reverse

from games.players.models import Player
from tests.games.tables.builders import PASSWORD, client_for, member
from tests.games.tables.pages import words_in

pytestmark = pytest.mark.django_db

EMAIL = "/accounts/email/"


def addresses(player):
    """The one in use, and all that are known."""
    return Player.objects.get(pk=player.pk).email, sorted(player.emailaddress_set.values_list("email", flat=True))


def link_in(mail):
    return re.search(r"http://testserver(\S+)", mail.body)[1]


@pytest.mark.parametrize("verified", [True, False])
def test_a_new_address_replaces_the_old_one_once_it_is_confirmed(mailoutbox, verified):
    client = client_for(mia := member("Mia"))
    old = EmailAddress.objects.create(user=mia, email=mia.email, primary=True, verified=verified).email
    for new in "typo@example.org", "new@example.org":
        page = client.post(EMAIL, {"action_add": "", "email": new}, follow=True).text
    assert "It changes to new@example.org when you follow the link" in words_in(page)
    assert addresses(mia) == (old, [old, new])

    typo, right = map(link_in, mailoutbox)
    assert "This link no longer works" in client.get(typo).text
    client.post(right)

    assert addresses(mia) == (new, [new])


def test_a_stranger_who_gets_the_link_by_a_typo_cannot_confirm_it(client, mailoutbox):
    client_for(mia := member("Mia")).post(EMAIL, {"action_add": "", "email": "typo@example.org"})
    link = link_in(mailoutbox[0])
    for stranger in client, client_for(member("Bob")):
        assert "Log in as Mia to confirm" in stranger.post(link, follow=True).text
    assert addresses(mia)[0] == mia.email

    assert client.post("/accounts/login/", {"login": "Mia", "password": PASSWORD, "next": link}).url == link
    client.post(link)
    assert addresses(mia)[0] == "typo@example.org"
    assert "This link no longer works" in client.post(link, follow=True).text


def test_asking_to_change_to_an_address_does_not_keep_its_owner_from_registering(client):
    client_for(mia := member("Mia")).post(EMAIL, {"action_add": "", "email": "kim@example.org"})
    form = {"username": "Kim", "password1": PASSWORD, "password2": PASSWORD}
    assert "already has this address" in client.post("/accounts/signup/", form | {"email": mia.email.upper()}).text
    client.post("/accounts/signup/", form | {"email": "kim@example.org"})
    assert addresses(Player.objects.get(username="Kim")) == ("kim@example.org", ["kim@example.org"])
    assert addresses(mia) == (mia.email, [mia.email])


def test_a_change_of_address_can_be_cancelled():
    client = client_for(mia := member("Mia"))
    for action in "action_add", "action_remove":
        client.post(EMAIL, {action: "", "email": "new@example.org"})
    assert addresses(mia) == (mia.email, [mia.email])


def test_an_address_that_another_member_has_confirmed_is_not_taken_over(mailoutbox):
    client, bob = client_for(mia := member("Mia")), member("Bob")
    EmailAddress.objects.create(user=bob, email=bob.email, primary=True, verified=True)
    client.post(EMAIL, {"action_add": "", "email": bob.email})
    client.post(link_in(mailoutbox[0]))
    assert (addresses(mia)[0], addresses(bob)) == (mia.email, (bob.email, [bob.email]))


def test_an_expired_link_says_so_in_plain_words(client):
    for url in "/accounts/password/reset/key/1-wrong/", "/accounts/confirm-email/wrong/":
        assert "<h1>This link no longer works</h1>" in client.get(url).text


def test_no_account_page_is_in_title_case(client, mailoutbox):
    own = client_for(mia := member("Mia"))
    key = EmailConfirmationHMAC(EmailAddress.objects.create(user=mia, email=mia.email, primary=True)).key
    client.post(reverse("account_reset_password"), {"email": mia.email})
    outside = [reverse(f"account_{name}") for name in ("login", "signup", "reset_password")]
    outside += [link_in(mailoutbox[0])]
    inside = [reverse(f"account_{name}") for name in ("email", "change_password", "reauthenticate", "logout")]
    inside += [reverse("account_confirm_email", args=[key])]
    for browser, urls in (client, outside), (own, inside):
        for url in urls:
            html = browser.get(url, follow=True).text.partition("<main")[2]
            names = [words_in(text) for _tag, text in re.findall(r"(?s)<(h1|label|button)\b[^>]*>(.*?)</\1>", html)]
            assert len(names) >= 2
            assert [name for name in names if not name[1:].islower() or "email" in name.lower()] == [], url


def test_a_link_that_is_held_back_is_not_said_to_have_been_sent(mailoutbox, timeline):
    client = client_for(member())
    for wait, action, sent in (0, "add", 1), (0, "send", 1), (0, "remove", 1), (0, "add", 1), (181, "add", 2):
        timeline.traveller.shift(wait)
        client.post(EMAIL, {f"action_{action}": "", "email": "new@example.org"}, follow=True)
        assert len(mailoutbox) == sent
    timeline.traveller.shift(1)
    page = client.post(EMAIL, {"action_send": "", "email": "new@example.org"}, follow=True).text
    assert "only just been sent" in page
