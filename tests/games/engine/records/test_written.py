from itertools import product

import pytest
from hypothesis import given

from games.engine import PRESETS, EngineError, Game, parse_rules
from games.engine.actions import BLIND_NIL, NIL, Bid, parse_bid
from games.engine.records.shuffle import deal_for
from games.engine.records.written import (
    Penalty,
    Renege,
    WrittenHand,
    check_bids,
    check_tricks,
    with_adjustment,
    with_hand,
)
from tests.games.engine.random_play import random_game
from tests.games.engine.strategies import examples, seeds, valid_rules


def written(bids, tricks="", renege=None):
    return WrittenHand(
        tuple(None if call == "-" else parse_bid(call) for call in bids.split()),
        tuple(None if count == "-" else int(count) for count in tricks.split()),
        renege,
    )


def after(rules, *hands):
    game = Game.new(parse_rules(rules))
    for hand in hands:
        check_bids(game, hand.bids)
        check_tricks(game.rules, hand)
        game = with_hand(game, hand)
    return game


@examples(60)
@given(valid_rules(), seeds)
def test_whatever_can_be_played_can_be_written_down_and_scores_the_same(rules, seed):
    played = random_game(rules, seed, hands=3)
    on_paper = after(rules.options(), *(WrittenHand(score.bids, score.tricks) for score in played.sheet))
    assert (on_paper.sheet, on_paper.outcome) == (played.sheet, played.outcome)


def _biddable(game):
    """Every way in which side 0 can end the bidding. The others say the first thing that they may."""
    if game.hand.phase != "bidding":
        return {game.hand.bids[::2]}
    actions = [it for it in game.legal_actions(game.to_act) if not str(it).startswith("say") or str(it) == "say 1+0"]
    return set().union(*(_biddable(game.act(game.to_act, it)) for it in (actions[-1:] if game.to_act % 2 else actions)))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"preset": "suicide"},
        {"blind_six": True, "min_team_bid": 4},
        {"bidding": "team", "blind_six": True},
        {"nil": 0, "blind_nil": 0, "min_bid": 2},
    ],
)
def test_a_side_can_write_down_just_those_bids_that_it_could_make_at_a_table(options):
    game = Game.new(rules := parse_rules(options))
    deal = deal_for(rules, b"", 0)
    at_a_table = set().union(*(_biddable(game.deal(type(deal)(dealer, deal.held))) for dealer in (1, 3)))
    others = (Bid(4), None) if rules.bids_as_team else (Bid(4), NIL if rules.nil else Bid(2))
    on_paper = set()
    for one, two in product([None, NIL, BLIND_NIL, Bid(6, blind=True), *map(Bid, range(15))], repeat=2):
        try:
            check_bids(game, (one, others[0], two, others[1]))
        except EngineError:
            continue
        on_paper.add((one, two))
    assert on_paper == at_a_table


@pytest.mark.parametrize(
    ("rules", "bids", "tricks", "why"),
    [
        ("classic", "3 3 3 3", "3 3 3 3", "add up to 12, but a hand has 13"),
        ("classic", "3 3 3", "4 3 3 3", "each of the 4 players, not 3"),
        ("classic", "3 3 3 3", "15 -2 0 0", "Seat 1 cannot take fewer than 0"),
        ("classic", "nil 3 3 3", "6 7 - -", "Seat 2 needs a count of their own"),
        ("classic", "3 3 3 3", "13 - 0 -", "Seat 1 needs a count"),
        ("blind-nil-200", "blind-nil 3 3 3", "0 5 4 4", "100 points behind"),
        ("jjd", "4 4 - -", "6 7 - -", "bids itself"),
        ("mirror", "3 3 3 3", "4 3 3 3", "there are 13. These bids come to 12"),
        ("whiz", "nil 5 5 5", "0 5 4 4", "come to 15"),
    ],
)
def test_a_hand_that_cannot_have_happened_is_refused_with_the_reason(rules, bids, tricks, why):
    with pytest.raises(EngineError, match=why):
        after(rules, written(bids, tricks))


@pytest.mark.parametrize(
    ("penalty", "bids", "tricks", "totals", "bags"),
    [
        (None, "4 3 3 2", "8 5 - -", (71, 50), (1, 0)),
        (Penalty.TRICKS, "4 3 3 2", "8 5 - -", (-70, 53), (0, 3)),
        (Penalty.TRICKS, "2 3 2 2", "2 3 5 3", (40, 54), (0, 4)),
        (Penalty.TRICKS, "1 nil 1 9", "1 0 1 11", (-20, 194), (0, 4)),
        (Penalty.SET, "4 3 3 2", "8 5 - -", (-70, 50), (0, 0)),
        (Penalty.SET, "nil 3 4 2", "0 3 8 2", (60, 50), (0, 0)),
    ],
)
def test_a_renege_costs_three_tricks_or_the_contract_and_leaves_a_nil_alone(penalty, bids, tricks, totals, bags):
    assert after("classic", written(bids, tricks, penalty and Renege(0, 1, penalty))).standing == (totals, bags)


def test_a_boston_with_a_renege_in_it_wins_nothing():
    assert after("jjd", written("- - - -", "13 0 - -")).outcome
    game = after("jjd", written("- - - -", "13 0 - -", Renege(0, 1, Penalty.SET)))
    assert (game.outcome, game.standing.totals) == (None, (0, 0))


def test_an_adjustment_can_give_a_start_end_a_game_and_reopen_it():
    game = with_hand(with_adjustment(Game.new(PRESETS["classic"]), 1, 400), written("4 3 3 2", "8 5 - -"))
    assert (game.standing.totals, game.outcome) == ((71, 450), None)
    assert with_adjustment(game, 1, 50).outcome.winner == 1
    assert with_adjustment(with_adjustment(game, 1, 50), 1, -1).outcome is None
