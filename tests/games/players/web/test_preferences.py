import re

import pytest
from django.urls import reverse

from games.players.accounts.erasure import erase
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from games.players.preferences import DEFAULTS
from games.tables.models import Move
from games.tables.state import Occupant, Person
from games.tables.timing.schedule import BOT_PAUSE, paced
from tests.games.tables.builders import act, client_for, guest, guests, latest, member, table_of

pytestmark = pytest.mark.django_db


def save(browser, **choices):
    fields = {name: value for name, value in (DEFAULTS | choices).items() if value is not False}
    return browser.post(reverse("preferences"), fields)


def chosen(player):
    return Player.objects.get(pk=player.pk).chosen_preferences()


def test_a_visitors_preferences_are_saved_and_are_on_every_page(client):
    choices = {"theme": "dark", "four_colours": True, "show_chat": False}
    assert save(client, **choices, is_staff=True, next="https://example.com/").url == reverse("settings")
    player = Player.objects.get()
    assert (chosen(player), player.is_staff) == (choices, False)
    assert 'data-theme="dark"' in client.get("/").text
    assert 'data-theme="auto"' in client_for().get("/").text


def test_a_bad_value_is_refused_by_name_and_nothing_is_saved():
    browser = client_for(gil := guest())
    for name, value, label in ("pace", "<i>", "Pace"), ("suit_order", "SSSS", "Suit order"), ("sound", "\0", "Sound"):
        response = save(browser, theme="dark", **{name: value})
        assert response.status_code == 422
        assert f"{label}: " in response.text
        assert "<i>" not in response.text
    assert chosen(gil) == {}


def test_a_page_drawn_earlier_saves_only_what_was_changed_on_it():
    browser = client_for(mia := member(always_look=True, large_cards=True))
    save(browser, theme="dark", only="theme large_cards is_staff")
    save(browser, only="")
    assert chosen(mia) == {"always_look": True, "theme": "dark"}


def test_a_guests_preferences_fill_in_what_the_member_has_not_chosen():
    gil, mia = guest(), member(theme="light")
    save(client_for(gil), theme="dark", pace="brisk", show_chat=False)
    claim_guest(Player.objects.get(pk=gil.pk), mia)
    assert chosen(mia) == {"theme": "light", "pace": "brisk", "show_chat": False}
    erase(mia)
    assert chosen(mia) == {}


def test_an_open_table_takes_up_a_new_suit_order(sockets):
    browser = client_for(gil := guest())
    page = sockets.at(act(table_of(gil, "easy", "easy", "easy"), "look"), gil, browser)
    before = re.findall(r'id="held-(\w\w)', page.parts["hand"])
    save(browser, suit_order="DCHS")
    page.receive()
    assert re.findall(r'id="held-(\w\w)', page.parts["hand"]) == before[::-1]


def test_a_table_goes_at_the_pace_of_the_slowest_person_who_is_playing(settings):
    settings.SPADES_PACE = 2
    brisk, normal, relaxed = (Occupant(Person(1, "Ann", True, pace)) for pace in ("brisk", "normal", "relaxed"))
    bot, gone = Occupant(bot="easy"), relaxed._replace(bot="medium")
    tables = [brisk, bot], [brisk, gone], [brisk, normal], [bot, bot], [brisk, relaxed]
    assert [paced(1, seats) for seats in tables] == [1, 1, 2, 2, 3.2]


def test_a_new_pace_holds_for_the_next_move_from_someone_elses_page(sockets, settings):
    settings.SPADES_PACE = 1
    ann, bob = guests(2)
    table = act(table_of(ann, "easy", bob, "easy"), "look")
    anns, bobs = sockets.at(table, ann), sockets.at(table, bob)
    save(client_for(bob), pace="relaxed", show_chat=False)
    bobs.wait_for(lambda: "turned chat off" in bobs.html)

    anns.click("bid 3")
    anns.wait_for(lambda: "Dodo is bidding" in anns.html)
    pause = latest(table).due_at - Move.objects.last().at
    assert pause.total_seconds() == pytest.approx(1.6 * BOT_PAUSE)
