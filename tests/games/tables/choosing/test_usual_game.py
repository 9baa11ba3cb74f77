from datetime import timedelta

import pytest
from django.conf import settings

from games.engine import PRESETS, Rules
from games.players import tasks
from games.players.accounts.erasure import erase
from games.players.accounts.export import data_of
from games.players.accounts.guests import claim_guest
from games.players.models import Player
from games.tables.choosing.usual import Usual, remember, usual_game
from games.tables.models import Status, UsualGame
from games.tables.storage.store import load
from games.tables.terms import CASUAL, KINDS
from tests.games.tables.builders import client_for, guest, member, table_of
from tests.games.tables.pages import press, words_in

pytestmark = pytest.mark.django_db

OURS = Usual(Rules(deck="jokers", target=300), "Nan's", "easy")


def play_now(client, **chosen):
    table = load(client.post("/play/", chosen).url.split("/")[2])
    (bot,) = {seat.bot for seat in table.seats[1:]}
    assert table.status == Status.PLAYING
    return Usual(table.rules, table.rules_name, bot)


def with_ours(player):
    remember(player, OURS)
    return player


def test_a_guest_gets_the_same_rules_bots_and_pace_next_day(client, timeline):
    assert play_now(client) == Usual(Rules(), "", "expert")
    play_now(client, preset="jjd", bot="medium")
    client.post("/settings/preferences/", {"pace": "brisk", "only": "pace"})
    assert client.cookies[settings.SESSION_COOKIE_NAME]["max-age"] > timedelta(days=300).total_seconds()

    timeline.skip(days=1)
    tasks.clean_up()

    assert "Deals Joker-Joker-Deuce" in words_in(home := client.get("/").text)
    assert '<option value="medium" selected>' in home
    table = load(client.post("/play/").url.split("/")[2])
    assert (table.rules, table.seats[1].bot, table.seats[0].person.pace) == (PRESETS["jjd"], "medium", "brisk")


def test_the_game_and_the_bots_change_apart():
    client = client_for(with_ours(guest()))
    assert play_now(client, bot="hard") == OURS._replace(bot="hard")
    assert play_now(client, preset="cutthroat") == play_now(client) == Usual(PRESETS["cutthroat"], "", "hard")


@pytest.mark.parametrize(("chosen", "message"), [({"preset": "bridge"}, "Game:"), ({"bot": "psychic"}, "Bot level:")])
def test_an_unknown_game_or_level_is_refused_before_a_guest_is_made(client, chosen, message):
    response = client.post("/play/", chosen)
    assert response.status_code == 422
    assert f"{message} Select a valid choice" in response.text
    assert not Player.objects.exists()


def test_the_full_form_and_starting_with_bots_are_remembered():
    client = client_for(member())
    form = {"preset": "jokers", "target": 300, "save_as": "Nan's", "visibility": "link", "seat_2": "easy"}
    client.post("/tables/new/", form)
    assert play_now(client) == OURS
    table = load(client.post("/tables/new/", {"preset": "quick", "visibility": "link"}).url.split("/")[2])
    press(client, table, "start", level="hard")
    assert play_now(client) == Usual(PRESETS["quick"], "", "hard")


def test_a_friend_who_sits_down_gets_the_game_but_not_the_hosts_bots_and_a_spectator_neither(client):
    table = table_of(guest(), "easy", deck="jokers", target=300, columns={"rules_name": "Nan's"})
    press(client, table, "sit", 2, name="Bob")
    assert play_now(client) == OURS._replace(bot="expert")
    spectator = client_for(guest())
    spectator.get(f"/tables/{table.id}/")
    assert play_now(spectator) == Usual()


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {CASUAL.kind}))
def test_no_other_kind_of_table_changes_it(kind):
    table, ann = table_of(member("Bob"), terms=KINDS[kind]), with_ours(member("Ann"))
    press(client_for(ann), table, "sit", 1)
    assert load(table.id).seat_of(ann.pk) == 1
    assert usual_game(ann) == OURS


def test_a_guided_hand_does_not_change_it():
    client = client_for(with_ours(guest()))
    assert client.post("/learn/").status_code == 302
    assert play_now(client) == OURS


def test_it_follows_a_guest_to_a_member_who_has_none():
    new, old = member("New"), member("Old")
    remember(old, Usual(PRESETS["quick"]))
    for account in new, old:
        claim_guest(with_ours(guest()), account)
    assert (usual_game(new), usual_game(old), UsualGame.objects.count()) == (OURS, Usual(PRESETS["quick"]), 2)


def test_it_is_downloaded_and_erased_with_the_account():
    table_of(ann := with_ours(member()))  # a player with a game is anonymised, so nothing goes by cascade
    assert data_of(ann)["usual_game"] == {"rules_name": "Nan's", "rules": OURS.rules.options(), "bot": "easy"}
    erase(ann)
    assert not UsualGame.objects.exists()
