from random import Random

import pytest
from django.urls import reverse

from games.engine import LOOK, Deal, Phase, Rules, Standing
from games.engine.records.proof import verify
from games.engine.records.record import replay, write_deal
from games.live.refusals import Forbidden, Refused
from games.replays.practice import play_from
from games.replays.timeline import moments_of_record
from games.tables import tasks, terms
from games.tables.board.news import news
from games.tables.board.page import changes, fragments
from games.tables.board.table_view import table_view
from games.tables.models import By, Kind, Move
from games.tables.play.moves import Actor, Stale, make_move
from games.tables.play.practice import open_practice
from games.tables.play.undoing import can_undo, undo
from games.tables.seats import hosting, leaving, seating
from games.tables.state import MoveEntry
from games.tables.storage.audit import BrokenLog, audit
from tests.games.engine.positions import dealt
from tests.games.replays.games import end, moments, record
from tests.games.tables.api.callers import Caller, ok
from tests.games.tables.builders import (
    act,
    client_for,
    guest,
    latest,
    member,
    plain_action,
    play_to_end,
    play_until,
    run_due,
    table_of,
)
from tests.games.tables.pages import press, table_page, told, words_in

pytestmark = pytest.mark.django_db
BOTS = ("easy",) * 3


@pytest.fixture
def ann():
    return guest("Ann")


def take_back(table, player):
    return undo(table.id, player, latest(table).turn)


def to_play(table):
    return play_until(table, lambda state: state.to_act == 0 and state.game.hand.phase is Phase.PLAYING)


def play_a_card(table):
    return act(table, str(plain_action(latest(table))))


def test_a_card_comes_back_with_the_bots_moves_since_and_then_the_bid(ann):
    table = table_of(ann, *BOTS)
    bidding, leading = act(table, "look"), to_play(table)
    later = run_due(play_a_card(table))
    assert not later.assisted

    undone = take_back(table, ann)
    assert (undone.game, undone.turn, undone.assisted, undone.due_at) == (leading.game, later.turn + 1, True, None)
    assert take_back(table, ann).game == bidding.game
    with pytest.raises(Refused, match="no move to take back"):
        take_back(table, ann)
    assert audit(table.id) == []


def test_a_double_tap_undoes_once_and_a_tap_that_the_bots_overtook_still_counts(ann):
    table, client = table_of(ann, *BOTS), client_for(ann)
    leading = to_play(table)
    tapped_at = play_a_card(table).turn
    assert run_due(table).turn > tapped_at
    for _tap in range(2):
        assert told(press(client, table, "undo", turn=tapped_at)) is None
        assert latest(table).game == leading.game
    assert "whole number" in told(press(client, table, "undo", turn="soon"))


def test_nothing_from_before_an_undo_counts_after_it(ann):
    table = table_of(ann, *BOTS)
    leading = to_play(table)
    bots_turn = play_a_card(table)
    with pytest.raises(Stale):
        undo(table.id, ann, leading.turn)  # from a tab that has not seen the card played
    with pytest.raises(Stale):
        undo(table.id, ann, bots_turn.turn + 1)
    take_back(table, ann)
    with pytest.raises(Stale):
        make_move(table.id, Actor.person(ann.pk), leading.turn, plain_action(leading))
    again = play_a_card(table)
    tasks.advance(table.id, bots_turn.turn)
    with pytest.raises(Stale):  # a bot that was already thinking
        make_move(table.id, Actor(By.BOT, seat=1), bots_turn.turn, plain_action(bots_turn), bots_turn)
    assert latest(table) == again


def test_a_scored_hand_is_reopened_until_the_next_deal(ann):
    table = table_of(ann, *BOTS)
    scored = play_until(table, lambda state: state.game.sheet)
    undone = take_back(table, ann)
    assert (undone.game.sheet, undone.to_act, len(undone.game.hand.held[0])) == ((), 0, 1)
    tasks.advance(table.id, scored.turn)  # the deal that was due
    assert latest(table) == undone

    assert not can_undo(run_due(play_a_card(table)), 0)
    with pytest.raises(Refused, match="no move to take back"):
        take_back(table, ann)
    with pytest.raises(Stale):
        make_move(table.id, Actor.person(ann.pk), undone.turn, LOOK)
    assert act(table, "0 look").game.hand.held[0]


def test_a_game_that_has_ended_stays_ended(ann):
    table = play_to_end(table_of(ann, *BOTS, fixed_hands=1))
    with pytest.raises(Refused, match="game is over"):
        take_back(table, ann)
    assert "assisted" not in record(table)
    assert "Assisted" not in table_page(client_for(ann), table)


@pytest.mark.parametrize("bid", ["look, bid 3", "bid blind-nil", "bid blind-6"])
def test_cards_that_have_been_seen_allow_no_blind_bid(ann, bid):
    table = table_of(ann, *BOTS, blind_six=True)
    run_due(act(table, bid))
    legal = " ".join(map(str, take_back(table, ann).game.legal_actions(0)))
    assert "bid 3" in legal
    assert "blind" not in legal
    assert audit(table.id) == []


def test_a_forced_bid_is_not_a_move_to_take_back(ann):
    table = run_due(table_of(ann, *BOTS, preset="mirror"))
    assert table.game.hand.bids[0]
    assert not can_undo(table, 0)
    with pytest.raises(Refused, match="no move to take back"):
        take_back(table, ann)


def test_a_hand_that_the_site_played_out_is_not_played_out_again(queue):
    """Mia holds every spade, and plays last to the first trick."""
    copied = [MoveEntry(Kind.DEAL, By.COPY, data=write_deal(Deal(3, dealt().hand.held)))]
    mia = member(finish_certain=True)
    table = open_practice(Rules(blind_nil=0), Standing((0, 0), (0, 0)), copied, mia, 3, "easy")
    run_due(act(run_due(table), "bid 3"))
    leading = play_a_card(table)
    tasks.finish_hand(table.id, run_due(play_a_card(table)).turn)
    assert latest(table).game.sheet
    queue.clear()
    assert take_back(table, mia).game == leading.game
    assert not queue


def test_the_clock_starts_afresh_and_an_undo_shows_that_the_player_is_there(ann, timeline):
    table = table_of(ann, *BOTS, columns={"clock": 15})
    timeline.open_page(table, ann)
    for _timeout in range(2):
        timeline.wait(20)
        assert latest(table).game.hand.bids[0]
        undone = take_back(table, ann)
        assert (undone.due_at - Move.objects.filter(kind=Kind.UNDO).last().at).total_seconds() == 15


@pytest.mark.parametrize("kind", [terms.RANKED, terms.FIXTURE, terms.LESSON])
def test_there_is_none_where_something_is_at_stake(ann, kind):
    table = act(table_of(ann, *BOTS, terms=kind), "look, bid 3")
    assert 'id="undo"' not in table_page(client_for(ann), table)
    with pytest.raises(Forbidden):
        take_back(table, ann)


def test_there_is_none_with_another_person_even_one_who_has_left_or_is_yet_to_sit(ann):
    bob = guest("Bob")
    left = act(table_of(ann, "easy", bob, "easy"), "look, bid 3")
    leaving.leave(left.id, bob)
    promised = act(table_of(ann, *BOTS), "look, bid 3")
    assert can_undo(hosting.offer_seat(promised.id, ann, 1, True), 0)
    seating.sit(promised.id, bob, 1)
    for table in left, promised:
        assert not can_undo(latest(table), 0)
        with pytest.raises(Forbidden):
            take_back(table, ann)
    with pytest.raises(Forbidden, match="no seat"):
        take_back(promised, bob)


@pytest.mark.parametrize(
    "options",
    [{"nil_pass": 2}, {"preset": "two-player"}, {"preset": "jjd"}, {"preset": "whiz"}, {"preset": "suicide"}],
)
def test_a_game_full_of_undos_leaves_a_true_log_record_replay_and_page(ann, options):
    others = BOTS[:1] if options.get("preset") == "two-player" else BOTS
    state, chance = table_of(ann, *others, max_hands=2, **options), Random(3)
    view = table_view(state, ann.pk)
    page, choices, undos = fragments(view), [], 0
    while not state.is_over and len(state.game.sheet) < 2:
        assert can_undo(state, 0) == bool(choices)
        is_undo = bool(choices) and chance.random() < 0.08
        if is_undo:
            state, undos, game = take_back(state, ann), undos + 1, choices.pop()
            assert state.game == (game.act(0, LOOK) if 0 in game.hand.face_down else game)
        elif state.to_act == 0:
            action = chance.choice(state.game.legal_actions(0)[: chance.choice([1, 99])])
            choices += [state.game] * (action != LOOK)
            state = act(state, str(action))
        else:
            choices *= state.to_act is not None
            tasks.advance(state.id, state.turn)
            state = latest(state)
        before, view = view, table_view(state, ann.pk)
        page |= changes(before, view)
        assert page == fragments(view)
        assert is_undo == any(line.sort == "undo" for line in news(before, view).lines)

    end(state)
    assert undos
    assert audit(state.id) == []
    written, shown = record(state), moments(state)
    assert (replay(written), written["assisted"]) == (state.game, True)
    assert verify(written) == len(written["hands"])
    assert [(it.state.game, it.action, it.state.assisted) for it in shown] == [
        (it.state.game, it.action, it.state.assisted) for it in moments_of_record(written)
    ]
    copy = play_from(shown, len(shown) - 9, ann, 0, "easy")
    assert (copy.game, copy.assisted) == (shown[-9].state.game, False)


def test_a_misdeal_is_taken_back(ann):
    copied = [MoveEntry(Kind.DEAL, By.COPY, data=write_deal(Deal(3, dealt().hand.held)))]
    table = open_practice(Rules(blind_nil=0, misdeal="no-trumps"), Standing((0, 0), (0, 0)), copied, ann, 0, "easy")
    assert can_undo(act(table, "misdeal"), 0)
    assert take_back(table, ann).game == table.game


def test_the_audit_finds_an_undo_to_a_game_that_never_was(ann):
    table = act(table_of(ann, *BOTS), "look, bid 3")
    take_back(table, ann)
    entry = Move.objects.get(kind=Kind.UNDO)
    entry.data["game"]["hand"]["broken"] = True
    entry.save()
    with pytest.raises(BrokenLog, match="never reached"):
        audit(table.id)


def test_the_player_and_a_spectator_are_told_and_the_game_is_marked_everywhere(ann):
    table, client = table_of(ann, *BOTS), client_for(ann)
    to_play(table)
    played = play_a_card(table)
    undone = take_back(table, ann)
    own, watched = (news(table_view(played, who), table_view(undone, who)).lines for who in (ann.pk, None))
    assert [line.text[:18] for line in own] == ["You take back the "]
    assert [line.text for line in watched] == ["A move is taken back."]

    end(table)
    for url in reverse("table", args=[table.id]), reverse("replay", args=[table.id]), reverse("replays"), "/":
        assert "Assisted" in words_in(client.get(url).text), url


def test_a_program_takes_a_bid_back(ann):
    table, caller = table_of(ann, *BOTS), Caller(ann)
    assert not caller.table(table)["can_undo"]
    turn = act(table, "look, bid 3").turn
    assert caller.table(table)["can_undo"]
    seen = ok(caller.post(f"tables/{table.id}/undo", turn=turn))
    assert (seen["bids"], seen["assisted"], seen["turn"]) == ([None] * 4, True, turn + 1)
    assert caller.post(f"tables/{table.id}/undo", turn=turn).status_code == 409
    assert caller.post(f"tables/{table.id}/undo").status_code == 422
    assert Caller(guest()).post(f"tables/{table.id}/undo", turn=turn + 1).status_code == 403
