import json

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount, SocialToken
from allauth.socialaccount.providers.google import views as allauths
from django.contrib.auth import get_user

from games.players.accounts.bans import shut_out
from games.players.models import Player
from spadesite.ops.checks import mistakes
from tests.games.players.accounts.mock_google import ACCESS_TOKEN, KEYS, MockGoogle, endpoints
from tests.games.tables.builders import PASSWORD, client_for, guest, latest, member, table_of

pytestmark = pytest.mark.django_db

LEAVE, NAME, CONNECTIONS = "/accounts/google/login/", "/accounts/google/signup/", "/accounts/google/"


@pytest.fixture(scope="module")
def server():
    with MockGoogle() as google:
        yield google


@pytest.fixture
def google(server, settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, url in endpoints(server.url).items():  # allauth has read the settings once and for all
        monkeypatch.setattr(allauths, name, url)
        monkeypatch.setattr(allauths.GoogleOAuth2Adapter, name.lower(), url, raising=False)
    for name, value in {**KEYS, "GOOGLE_SIGN_IN": True}.items():
        setattr(settings, name, value)
    server.be("gia@example.org")
    return server


def visit(google, client, button="Allow", **fields):
    return client.get(google.answers(client.post(LEAVE, fields).url)[button], follow=True)


def register(google, client):
    visit(google, client)
    client.post(NAME, {"username": "Gia"})
    return get_user(client)


def logged_in(name="Mia", verified=True):
    player, client = member(name), client_for()
    EmailAddress.objects.create(user=player, email=player.email, primary=True, verified=verified)
    client.post("/accounts/login/", {"login": name, "password": PASSWORD})
    return player, client


@pytest.mark.parametrize("is_on", [False, True])
def test_the_button_and_the_policy_lead_to_google_only_where_there_are_keys(client, settings, is_on):
    settings.GOOGLE_SIGN_IN = is_on
    for url, has_button in ("/accounts/login/", is_on), ("/accounts/signup/", is_on), ("/settings/", False):
        page = client.get(url)
        [sources] = [part.split()[1:] for part in page["Content-Security-Policy"].split(";") if "form-action" in part]
        assert set(sources) == ({"'self'", "https://accounts.google.com"} if has_button else {"'self'"})
        assert ("Continue with Google" in page.text) == has_button


def test_one_key_without_the_other_stops_the_site(settings):
    settings.GOOGLE_CLIENT_ID = "alone"
    assert "GOOGLE_CLIENT_SECRET" in "".join(mistakes())


def test_a_guest_chooses_a_name_keeps_their_game_and_comes_back_with_one_press(google, mailoutbox):
    EmailAddress.objects.create(user=member("Mia"), email="gia@example.org")  # a change that she has only asked for
    table, client = table_of(gil := guest()), client_for(gil)
    visit(google, client, next="/settings/")
    waiting = str(dict(client.session))
    assert "That name is taken" in client.post(NAME, {"username": "MIA"}).text
    assert "A username has up to 24" in client.post(NAME, {"username": "two words"}).text

    assert client.post(NAME, {"username": "Gia", "email": "other@example.org"}).url == "/settings/"

    gia = get_user(client)
    assert (gia.email, gia.has_usable_password(), latest(table).seat_of(gia.pk)) == ("gia@example.org", False, 0)
    assert list(EmailAddress.objects.values_list("user", "verified")) == [(gia.pk, True)]
    table, client = table_of(gus := guest("Gus")), client_for(gus)
    visit(google, client)
    assert (get_user(client), latest(table).seat_of(gia.pk)) == (gia, 0)
    assert SocialAccount.objects.get().extra_data == {"email": "gia@example.org"}
    assert not any([SocialToken.objects.exists(), ACCESS_TOKEN in waiting, "Secret" in waiting, mailoutbox])


def test_an_address_that_is_taken_while_a_name_is_chosen_is_explained(google, client):
    google.be("mia@example.com")
    assert "<strong>mia@example.com</strong>" in visit(google, client).text
    member("Mia")
    page = client.post(NAME, {"username": "Gia"}).text
    assert ("already has this address" in page, "Hidden field" in page, Player.objects.count()) == (True, False, 1)


def test_choosing_a_name_counts_as_a_sign_up_and_cannot_be_left_for_the_next_person(google, client, settings, timeline):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"sign-ups-address": "1/minute"}
    visit(google, client)
    client.post("/accounts/signup/")
    assert client.post(NAME, {"username": "Gia"}).status_code == 429
    timeline.traveller.shift(901)
    assert "took too long" in client.post(NAME, {"username": "Gia"}, follow=True).text
    assert not Player.objects.exists()


@pytest.mark.parametrize("verified", [False, True])
def test_the_same_address_is_no_way_into_an_account(google, client, verified):
    logged_in(verified=verified)
    google.be("Mia@example.com")
    assert "That address has an account" in visit(google, client).text
    client.post(NAME, {"username": "Gia"})
    assert (get_user(client).is_anonymous, SocialAccount.objects.count(), Player.objects.count()) == (True, 0, 1)


@pytest.mark.parametrize(
    ("button", "claims", "heading"),
    [
        ("Cancel", {}, "You canceled at Google"),
        ("Break", {}, "That did not work"),
        ("Allow", {"aud": "another site"}, "That did not work"),
        ("Allow", {"email_verified": False}, "Google has not confirmed your address"),
        ("Allow", {"email": None}, "Google has not confirmed your address"),
    ],
)
def test_a_login_that_stops_short_says_why_and_remembers_where_it_was_going(google, client, button, claims, heading):
    google.be("gia@example.org", **claims)
    page = visit(google, client, button, next="/daily/").text
    assert f"<h1>{heading}</h1>" in page
    assert "/accounts/login/?next=/daily/" in page
    assert client.get(NAME).url == "/accounts/login/"


def test_a_wrong_key_is_logged_for_the_host(google, client, settings, caplog):
    settings.GOOGLE_CLIENT_SECRET = "mistyped"
    assert visit(google, client).status_code == 400
    assert "invalid_client" in caplog.text


def test_googles_answer_works_once_and_only_in_the_browser_that_asked(google, client):
    gia, other = register(google, client_for()), client_for()
    answer = google.answers(client.post(LEAVE).url)["Allow"]
    assert (other.get(answer).status_code, get_user(other).is_anonymous) == (400, True)
    assert [client.get(answer).url for _ in range(2)] == ["/", "/"]
    assert get_user(client) == gia


def test_a_banned_member_is_told_why_and_can_download_and_delete_the_link(google, client):
    shut_out(register(google, client_for()), "Rude words", None)
    assert "Rude words" in visit(google, client).text
    assert get_user(client).is_anonymous
    [link] = json.loads(client.get("/settings/data/").getvalue())["account"]["google_accounts"]
    assert (link["id"], link["email"]) == ("id-of-gia@example.org", "gia@example.org")
    client.post("/settings/delete/", {"sure": "on"})
    assert not SocialAccount.objects.exists()
    assert register(google, client_for()).name == "Gia"


def test_google_is_disconnected_only_once_there_is_a_password(google, client):
    register(google, client)
    link = {"account": SocialAccount.objects.get().pk}
    logged_in()[1].post(CONNECTIONS, link)
    assert "Set a password first" in client.post(CONNECTIONS, link).text
    client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert "Google is disconnected" in client.post(CONNECTIONS, link, follow=True).text
    assert not SocialAccount.objects.exists()


@pytest.mark.parametrize(
    ("verified", "address", "connects"),
    [(True, "gia@example.org", True), (False, "mia@example.com", True), (False, "gia@example.org", False)],
)
def test_connecting_needs_an_address_that_the_member_or_google_has_confirmed(google, verified, address, connects):
    mia, client = logged_in(verified=verified)
    google.be(address)
    page = visit(google, client, process="connect").text
    assert ("Google is connected" if connects else "Confirm your e-mail address first") in page
    visit(google, elsewhere := client_for())
    assert (get_user(elsewhere) == mia) == EmailAddress.objects.get().verified == connects


def test_another_members_google_account_cannot_be_connected(google):
    gia = register(google, client_for())
    assert "connected to another member" in visit(google, logged_in()[1], process="connect").text
    assert SocialAccount.objects.get().user == gia


def test_a_browser_that_was_left_logged_in_cannot_connect_google(google, timeline):
    _mia, client = logged_in()
    timeline.traveller.shift(301)
    assert visit(google, client, process="connect").request["PATH_INFO"] == "/accounts/reauthenticate/"
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert not SocialAccount.objects.exists()
    assert "Google is connected" in visit(google, client, process="connect").text
