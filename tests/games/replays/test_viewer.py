import json
from itertools import cycle
from random import Random

import pytest
from django.urls import reverse

from games.engine.actions import Bid, Pass
from games.engine.presets import PRESETS
from games.replays.timeline import stops
from games.tables.board.table_view import replay_view, table_view
from games.tables.models import By, Reason
from games.tables.play.moves import Actor, make_move
from games.tables.seats import leaving
from tests.fuzz.mutations import TIMES
from tests.games.replays.games import drawn, end, moments, play_at_random, view
from tests.games.tables.builders import act, guests, latest, member, run_due, table_of
from tests.games.tables.pages import actions_in, cards_in, words_in

pytestmark = pytest.mark.django_db


def on_the_table(state):
    """The trick that is being played, or has just been won."""
    plays = [card for _seat, card in state.game.hand.plays]
    return plays[-(len(plays) % state.rules.players or state.rules.players) :]


def test_every_position_of_random_games_is_what_the_live_table_held(client):
    everyone, chance = guests(8), Random(5)
    for number, preset in zip(range(4 * len(PRESETS) * TIMES), cycle(PRESETS)):
        players, hands = everyone[: PRESETS[preset].players], 2 if number % 11 == 0 else 1
        table = table_of(*players, preset=preset, fixed_hands=hands, boston_wins=False, seed=chance.randbytes(32).hex())
        live, rebuilt = play_at_random(table, chance), moments(table)

        assert rebuilt[-1].state == latest(table)
        # Forced bids are written along with the deal, so the live table never stood between them.
        held = [at for at in range(len(rebuilt)) if at + 1 == len(rebuilt) or rebuilt[at + 1].by != By.SITE]
        for state, moment in zip(live, (rebuilt[at] for at in held), strict=True):
            assert moment.state == state
            for seat, player in enumerate(players):
                assert replay_view(moment.state, seat).game == table_view(state, player.pk).game

        at, seat = chance.randrange(len(live)), chance.randrange(len(players))
        hand = live[at].game.hand
        if number % 2:
            page = view(client, table, at=held[at])
            assert drawn(page["hand"]) == [card for cards in hand.held for card in cards]
        else:
            page = view(client, table, at=held[at], seat=seat)
            assert drawn(page["hand"]) == ([] if seat in hand.face_down else list(hand.held[seat]))
        assert sorted(drawn(page["trick"])) == sorted(on_the_table(live[at]))


def test_one_seats_view_shows_no_other_hand_and_no_card_that_others_pass(client):
    table = table_of(*guests(), fixed_hands=1, nil_pass=2)
    table = act(table, "look, bid nil")
    play_at_random(table, Random(1))
    seen_passes = 0
    for at, moment in enumerate(moments(table)[:24]):
        hand = moment.state.game.hand
        page = client.get(reverse("replay", args=[table.id]), {"at": at, "seat": 1}).text
        own = set() if 1 in hand.face_down else set(hand.held[1])
        assert set(drawn(page)) == own | set(on_the_table(moment.state))
        assert actions_in(page) == []
        if isinstance(moment.action, Pass) and moment.seat in (0, 2):
            assert "passes a card" in page
            seen_passes += 1
    assert seen_passes == 4


def test_moves_made_for_someone_are_marked_and_a_bots_own_are_not(client):
    ann, bob, cat = guests(3)
    table = act(table_of(ann, bob, "easy", cat), "0 look, 1 look")
    make_move(table.id, Actor(By.CLOCK, seat=0), 0, Bid(3))
    leaving.leave(table.id, bob)
    run_due(table)
    act(table, "look, bid 1")
    end(table)

    bids = [at for at, moment in enumerate(moments(table)) if isinstance(moment.action, Bid)]
    captions = [words_in(view(client, table, at=at)["prompt"]) for at in bids]
    assert ["out of time" in caption for caption in captions] == [True, False, False, False]
    assert ["by a bot" in caption for caption in captions] == [False, True, False, False]


def test_stepping_rests_on_each_deal_and_after_each_trick():
    table = table_of(*guests(), fixed_hands=2, blind_nil=0)
    play_at_random(table, Random(2))
    game = moments(table)
    found = stops(game)
    assert [len(game[at].state.game.sheet) for at in found["hands"]] == [0, 1]
    assert [len(game[at].state.game.hand.plays) for at in found["tricks"]] == [0, *range(0, 53, 4)] * 2


@pytest.mark.parametrize(("at", "shown"), [("1", 1), ("9" * 5000, 3), ("-1", 0), ("²", 0), ("\0", 0)], ids=range(5))
def test_a_link_opens_at_its_moment_or_the_nearest(client, at, shown):
    table = end(act(table_of(*guests()), "look, bid 3"))
    response = client.get(reverse("replay", args=[table.id]), {"at": at, "seat": at})
    assert response.context["at"] == shown
    assert "HX-Request" in response["Vary"]


def test_the_chart_has_a_point_a_hand_for_each_side(client):
    table = table_of(*guests(3), preset="cutthroat", fixed_hands=3)
    play_at_random(table, Random(3))
    page = client.get(reverse("replay", args=[table.id]))
    assert [len(points.split()) for _side, points in page.context["chart"].lines] == [4, 4, 4]
    assert json.loads(page.context["stops"]) == stops(moments(table))


def test_a_renamed_player_has_their_new_name_and_it_stays_text(client):
    ann = guests(1)[0]
    table = end(table_of(ann, "easy", "easy", member()))
    view(client, table)
    ann.guest_name = "<i>%(name)s %d"
    ann.save()
    assert "&lt;i&gt;%(name)s %d" in view(client, table)["hand"]


def test_a_table_that_closed_before_its_deal_or_never_was_has_no_replay(client):
    table = end(table_of(*guests(2)), Reason.DESERTED, None)
    for table_id in (table.id, "nothing"):
        response = client.get(reverse("replay", args=[table_id]))
        assert (response.status_code, cards_in(response.text)) == (404, set())
