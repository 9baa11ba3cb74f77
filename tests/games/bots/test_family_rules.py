"""Team bidding, misdeals, Bostons and the other family rules."""

import shlex
import sys
from contextlib import closing
from dataclasses import replace
from random import Random
from statistics import correlation, fmean

import pytest

from games.bots.arena.contestants import Contestant
from games.bots.arena.match import Match, play_game
from games.bots.levels import LEVELS
from games.bots.search.assessing import judge_action
from games.bots.search.player import SearchBot
from games.engine import NIL, PRESETS, Bid, Phase, Rules, Say
from games.engine.records.record import replay
from tests.games.bots.positions import calls, plays, position
from tests.games.bots.table import turns

AVERAGE = "AS 9S 4S AH 8H 5H KC 9C 6C 4C JD 7D 3D"
STRONG = "AS KS QS JS 8S 5S AH KH 4H AC 6C AD 3D"
WEAK = "3S 2S 7H 5H 3H 2H 8C 4C 3C 2C 6D 4D 2D"
NO_TRUMPS = "KH QH 9H 8H KC JC 9C 8C QD JD TD 9D 8D"
TEAM = {"bidding": "team", "nil": 0, "blind_nil": 0}
every_level = pytest.mark.parametrize("level", LEVELS)
thinking_levels = pytest.mark.parametrize("level", ["medium", "hard", "expert"])


def closes(hand, partner, level="medium", bids="- - - -", rivals="-", **details):
    return int(calls(hand, bids, level, said=f"3+0 {rivals} {partner} {rivals}", **TEAM | details))


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_estimates_are_honest(level):
    rules, pairs = replace(PRESETS["jjd"], first_hand_bids_itself=False), []
    for seed in range(40):
        *_, (game, view, action) = turns(rules, [LEVELS[level]] * 2, seed, hands=1)
        hand = game.act(view.seat, action).hand
        pairs += [(said.sure + said.possibles / 2, taken) for said, taken in zip(hand.said, hand.tricks, strict=True)]
    said, taken = zip(*pairs, strict=True)
    assert fmean(said) == pytest.approx(fmean(taken), abs=0.3)
    assert correlation(said, taken) > 0.65


@every_level
def test_an_estimate_is_of_the_bots_own_cards_whatever_was_said(level):
    assert calls(AVERAGE, level=level, said="- - 7+0 -", **TEAM) == calls(AVERAGE, level=level, said="- - - -", **TEAM)


@every_level
def test_a_bot_closes_on_both_hands(level):
    low, high = closes(AVERAGE, "1+0", level), closes(AVERAGE, "5+1", level)
    assert 3 <= low <= 5
    assert 7 <= high <= 9
    assert closes(STRONG, "1+0", level) >= 7


@every_level
def test_a_partner_who_claims_every_trick_is_not_believed(level):
    assert 5 <= closes(AVERAGE, "13+0", level) <= 8


def test_a_contract_is_lower_when_the_opponents_have_claimed_most_of_the_tricks():
    assert closes(AVERAGE, "5+0", bids="- 9 - -", rivals="4+1") < closes(AVERAGE, "5+0", bids="- 4 - -", rivals="2+0")


@every_level
def test_two_poor_hands_bid_board(level):
    assert closes(WEAK, "1+0", level, min_team_bid=4) == 4


def test_a_side_stretches_for_ten_only_where_it_pays():
    assert closes(STRONG, "1+1") < 10
    assert closes(STRONG, "1+1", ten_for_200=True) == 10
    assert closes(STRONG, "1+1", ten_for_200=True, ten_points=100, ten_set_points=200) < 10


def test_a_contract_minds_the_score():
    def at(ours, theirs):
        return closes(AVERAGE, "4+0", bids="- 5 - -", rivals="3+0", totals=(ours, theirs))

    assert at(0, 0) == 6
    assert at(450, 0) == 5
    assert at(440, 455) == 7


def test_dear_bags_raise_a_contract():
    assert closes(AVERAGE, "4+0", bag_limit=0) < closes(AVERAGE, "4+0", bag_limit=1, bag_value=-10)


@every_level
def test_a_bot_goes_nil_in_team_bidding_but_not_beside_its_partners(level):
    table = {"bidding": "team", "blind_nil": 0, "said": "- - - -"}
    assert calls(WEAK, level=level, **table) == "nil"
    assert calls(WEAK, "- - nil -", level, **table).startswith("say")


@every_level
def test_a_poor_hand_is_thrown_in(level):
    assert calls(NO_TRUMPS, level=level, misdeal="no-trumps", nil=0, blind_nil=0) == "misdeal"


@thinking_levels
def test_a_good_nil_or_a_strong_side_plays_on(level):
    assert calls("7H 5H 4H 3H 2H 8C 4C 3C 2C 6D 4D 3D 2D", "- 3 4 3", level, misdeal="no-trumps") == "nil"
    long_trumps = "TS 9S 8S 7S 6S 5S 4S 3S 7H 5H 4H 3C 2C"
    assert calls(long_trumps, level=level, misdeal="no-trumps-or-no-faces") != "misdeal"


def test_a_higher_blind_contract_is_bid_when_no_less_saves_the_game():
    blind = {"blind_six": True, "blind_to": 13, "said": "- 2+0 - 2+0", **TEAM}
    assert calls(None, "- 4 - -", totals=(200, 400), **blind) == "blind-6"
    assert calls(None, "- 4 - -", totals=(370, 495), **blind) == "blind-9"
    assert calls(None, "- 4 - -", totals=(280, 495), **blind) == "blind-6"  # only 13 would do


@pytest.mark.parametrize(("bids", "tricks"), [("2 6 2 6", (4, 0, 4, 0)), ("nil 2 nil 2", (0, 5, 0, 6))])
def test_medium_takes_a_bag_for_a_boston_and_gives_up_a_nil_to_stop_one(bids, tricks):
    hand = " ".join(["AH", "3H", "4C", "5C", "6D"][: 13 - sum(tricks)])
    trick = {"trick": "5H 4H 9H", "tricks": tricks, "bags": (9, 0)}
    assert plays(hand, bids, **trick) == "3H"
    assert plays(hand, bids, boston_wins=True, **trick) == "AH"


def test_medium_ducks_a_bag_that_costs_points_where_there_is_no_limit():
    trick = {"trick": "5H 4H 9H", "tricks": (3, 2, 2, 2), "bag_limit": 0}
    assert plays("AH 3H 4C 5C", "2 2 2 2", **trick) == "AH"
    assert plays("AH 3H 4C 5C", "2 2 2 2", bag_value=-10, **trick) == "3H"


def test_expert_searches_for_contracts_and_cards_in_joker_joker_deuce(monkeypatch):
    searched, search = set(), SearchBot.search
    monkeypatch.setattr(SearchBot, "search", lambda bot, view, rng: searched.add(view.phase) or search(bot, view, rng))
    list(turns(PRESETS["jjd"], [LEVELS["expert"]] * 2, 1, hands=2))
    assert searched == {Phase.BIDDING, Phase.PLAYING}


def test_the_arena_plays_on_after_a_misdeal_and_an_outside_bot_bids_as_a_team():
    last_legal = "import json, sys\nfor line in sys.stdin: print(json.loads(line)['legal'][-1], flush=True)"
    rules = Rules(**TEAM, misdeal="no-trumps-or-no-faces", max_hands=12, target=5000)
    match = Match(("medium", f"exec:{shlex.join([sys.executable, '-c', last_legal])}"), rules, games=2, seed=1)
    with closing(Contestant(match.names[1], match.patience)) as outsider:
        played = play_game(match, 0, [Contestant("medium", match.patience), outsider])
    game = replay(played.record)
    assert game.misdeals
    assert (game.sheet, game.outcome.winner) == (played.sheet, 0)


def test_a_review_faults_a_wild_contract_and_a_hopeless_nil():
    def view(said):
        return position(STRONG, "- - - -", phase=Phase.BIDDING, said=said, bidding="team", blind_nil=0)

    contract, nil = judge_action(view("7+0 - 1+0 -"), Bid(13), Random(0)), judge_action(view("- - - -"), NIL, Random(0))
    assert contract.is_mistake
    assert 7 <= contract.best.tricks <= 10
    assert nil.is_mistake
    assert isinstance(nil.best, Say)
