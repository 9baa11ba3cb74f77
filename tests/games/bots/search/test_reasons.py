from dataclasses import replace
from random import Random

import numpy as np
import pytest

from games.bots.medium import medium_bot
from games.bots.position import Position
from games.bots.search.assessing import accuracy_of, judge_action, right_answers, why_not_another
from games.bots.search.explaining.consequences import explain
from games.bots.search.explaining.reasons import Fact, Measure, Reason, Seen
from games.bots.search.kernel.layout import ENDING
from games.bots.search.simulation import Results
from games.engine import NIL, Bid, Play, Rules, seat_view
from games.tables.wording.reasons import reason_in_words
from tests.games.bots.positions import position
from tests.games.bots.table import turns

NAMES = ("Ann", "Bob", "Cat", "Dan")


def shuffled(game, rng):
    """With the cards that the seat to act cannot see dealt out again."""
    others = [seat for seat in range(4) if seat != game.to_act]
    cards = [card for seat in others for card in game.hand.held[seat]]
    rng.shuffle(cards)
    held = [tuple(cards.pop() for _ in hand) if seat in others else hand for seat, hand in enumerate(game.hand.held)]
    return replace(game, hand=replace(game.hand, held=tuple(held)))


def test_rearranging_the_unseen_cards_changes_no_reason():
    def said(game, action):
        view = seat_view(game, game.to_act)
        return judge_action(view, view.legal[-1], Random(0)).reason, why_not_another(view, action, Random(0))

    steps = list(turns(Rules(), [medium_bot] * 2, 1, hands=1))
    choices = [(game, action) for game, view, action in steps if view.hand and len(view.legal) > 1][:8]
    reasons = [said(game, action) for game, action in choices]
    assert reasons == [said(shuffled(game, Random(1)), action) for game, action in choices]
    assert all(map(any, zip(*reasons, strict=True)))


# Seat 0 is last to play to the first trick, and its partner's king is winning.
HAND = "AH 3H 2H 9C 7C 4C 2C 9D 6D 3D 8S 5S 2S"


def test_overtaking_a_partner_is_explained_by_their_card_and_by_the_bid():
    view = position(HAND, "2 3 5 3", trick="5H KH 7H")
    judgement = judge_action(view, Play("AH"), Random(0))
    assert judgement.reason.fact == Fact(Seen.PARTNER_WINNING, "KH")
    assert judgement.reason.measure == Measure.BID_MADE
    assert judgement.reason.better > judgement.reason.worse
    assert judgement.accuracy < 0.5
    assert set(right_answers(view, Play("AH"), judgement.best, Random(0))) == {Play("3H"), Play("2H")}


@pytest.mark.parametrize(
    ("bids", "trick", "card", "measure", "seen"),
    [
        ("4 3 nil 4", "5H 9H 7H", "2H", Measure.PARTNERS_NIL, Seen.PARTNERS_NIL_WINNING),
        ("2 5 3 nil", "5H 4H 9H", "AH", Measure.NIL_SET, Seen.RIVALS_NIL_WINNING),
        ("nil 3 5 3", "5H 9H 7H", "AH", Measure.OWN_NIL, Seen.SAFE_FOR_NIL),
    ],
)
def test_a_nil_at_stake_is_the_reason(bids, trick, card, measure, seen):
    reason = judge_action(position(HAND, bids, trick=trick), Play(card), Random(0)).reason
    assert (reason.measure, reason.fact.seen) == (measure, seen)


@pytest.mark.parametrize(("saved", "lost", "is_said"), [(57, 43, False), (14, 0, True)])
def test_the_same_difference_is_a_reason_only_if_it_stands_out_from_the_noise(saved, lost, is_said):
    endings = np.zeros((100, 2), ENDING)
    endings["is_set"][:saved, 1, 0] = endings["is_set"][saved : saved + lost, 0, 0] = True
    results = Results(None, None, np.full(100, 0.01), endings)
    view = position(HAND, "2 3 5 3", trick="5H KH 7H")
    assert bool(explain(Position(view), results, [Play("2H"), Play("AH")], 0, 1)) == is_said


def test_a_choice_between_cards_that_come_to_the_same_thing_has_no_accuracy():
    view = position(HAND.replace("AH", "4H"), "2 3 5 3", trick="5H KH 7H")
    assert judge_action(view, Play("4H"), Random(0)).accuracy is None


def test_accuracy_ignores_noise_and_decided_games_and_weighs_a_loss_by_how_open_the_game_is():
    assert accuracy_of(0.5, 0.03, noise=0.03) == 1
    assert accuracy_of(0.49, 0.02, noise=0) == pytest.approx(0.5)
    assert accuracy_of(0.89, 0.02, noise=0) < 0.2
    assert accuracy_of(0.97, 0.01, noise=0) is accuracy_of(0.01, 0.02, noise=0) is None


@pytest.mark.parametrize(
    ("better", "worse", "words"),
    [
        (0.9, 0.62, "9 times in 10, not 6"),
        (0.98, 0.6, "98 times in 100, not 60"),
        (0.64, 0.58, "64 times in 100, not 58"),
    ],
)
def test_a_chance_is_in_tenths_unless_that_would_mislead(better, worse, words):
    reason = Reason(Measure.BID_MADE, better, worse, fact=Fact(Seen.PARTNER_WINNING, "KH"))
    assert reason_in_words(reason, Play("2H"), NAMES) == (
        f"Your partner's king of hearts is already winning. With the 2 of hearts, your side makes its bid {words}."
    )


def test_every_reason_has_its_own_words_and_says_you_only_to_its_player():
    reasons = [Reason(measure, 0.8, 0.3, 1) for measure in Measure if measure != Measure.PARTNERS_NIL]
    reasons += [Reason(Measure.BAGS, 1, 2, 1, Fact(seen, "KH", 2)) for seen in Seen]
    for who in ("", "Ann"):
        assert len({reason_in_words(reason, Bid(3), NAMES, who) for reason in reasons}) == len(reasons)
    assert not any("you" in reason_in_words(reason, NIL, NAMES, "Ann").lower() for reason in reasons)


@pytest.mark.parametrize(("rules", "measure"), [(Rules(), Measure.BAGS), (Rules(fixed_hands=4), Measure.POINTS)])
def test_bags_are_no_reason_where_they_do_not_carry_over(rules, measure):
    endings = np.zeros((100, 2), ENDING)
    endings["bags"][:, 1], endings["margin"][:, 0] = 1, 9
    results = Results(None, None, np.full(100, 0.01), endings)
    view = replace(position(HAND, "2 3 5 3", trick="5H KH 7H"), rules=rules)
    assert explain(Position(view), results, [Play("2H"), Play("AH")], 0, 1).measure == measure


@pytest.mark.parametrize(("failures", "measure"), [(10, Measure.POINTS), (40, Measure.NIL_WOULD_FAIL)])
def test_a_nils_risk_is_the_reason_against_it_only_if_it_is_risky(failures, measure):
    endings = np.zeros((100, 2), ENDING)
    view = position(HAND, "2 3 5 3", trick="5H KH 7H")
    endings["taken"][:failures, 1, view.seat], endings["margin"][:, 0] = 1, 30
    results = Results(None, None, np.full(100, 0.01), endings)
    assert explain(Position(view), results, [Bid(6), NIL], 0, 1).measure == measure
