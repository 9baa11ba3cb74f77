import re
from random import Random

import pytest
from django.urls import reverse

from games.tables.models import Table
from leagues.seasons.tasks import record_results
from tests.games.replays.games import end, play_at_random
from tests.games.tables.api.callers import Caller
from tests.games.tables.builders import act, client_for, guests, table_of
from tests.leagues.seasons.builders import organiser_of, person, players_at, running, seat, unplayed

pytestmark = pytest.mark.django_db

CARD = re.compile(r'(?<=[-" ])(?:[2-9TJQKA][CDHS])(?=[-" ])')


def answers(table, viewer, league=""):
    """Whatever could show the table's secrets: the routes that must refuse, and those that must leave it out."""
    browser, program = client_for(viewer), Caller(viewer or guests(1)[0])
    replay = reverse("replay", args=[table.id])
    refusing = [
        browser.get(replay, {"at": 999}),
        browser.get(replay, {"seat": 1}, headers={"HX-Request": "true"}),
        browser.get(reverse("replay-check", args=[table.id])),
        browser.get(reverse("replay-record", args=[table.id])),
        program.get(f"tables/{table.id}/record"),
    ]
    lists = [
        *(browser.get(reverse("replays"), filters) for filters in ({}, {"mine": "on"}, {"league": league})),
        browser.get(reverse("download-games")),
    ]
    others = [program.get(f"tables/{table.id}{route}") for route in ("", "/wait?timeout=0")]
    others += [browser.get(reverse(name, args=[table.id])) for name in ("upload-replay", "upload-record")]
    return refusing, [response.getvalue().decode() for response in lists], others


def assert_hidden(table, viewer, may_see=(), league=""):
    refusing, lists, others = answers(table, viewer, league)
    text = "".join([*lists, *(response.text for response in refusing + others)])
    assert [response.status_code for response in refusing] == [403] * 5
    assert not any(table.id in listed for listed in lists)
    assert Table.objects.get(pk=table.id).seed not in text
    assert set(CARD.findall(text)) == set(may_see)


def assert_released(table, viewer, league=""):
    refusing, lists, _others = answers(table, viewer, league)
    assert [response.status_code for response in refusing] == [200] * 5
    assert all(table.id in listed for listed in lists)
    assert Table.objects.get(pk=table.id).seed in refusing[-1].text


def test_a_game_in_progress_shows_each_player_their_own_cards_and_nothing_more():
    ann, bob, *rest = guests()
    table = act(table_of(ann, bob, *rest, listed=True), "look, bid 3")
    assert_hidden(table, ann, table.game.hand.held[0])
    for viewer in (bob, None, person(is_staff=True, is_superuser=True)):
        assert_hidden(table, viewer)
    assert_released(end(table), ann)


def test_a_finished_duplicate_table_shows_nothing_until_its_round_closes(sockets):
    season = running(4, duplicate_hands=1)
    (early, late), slug = unplayed(season), season.league.slug
    table, player, rival = seat(early), players_at(early)[0], players_at(late)[0]
    play_at_random(table, Random(1))
    record_results()

    for viewer in (player, rival, organiser_of(season), None):
        assert_hidden(table, viewer, league=slug)
    assert sockets.open(f"/ws/tables/{table.id}", client_for(rival)) is None
    assert early.round.seed not in sockets.at(table, player).html

    play_at_random(seat(late), Random(2))
    record_results()
    assert_released(table, player, slug)
