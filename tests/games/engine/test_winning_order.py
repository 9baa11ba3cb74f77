"""“The rest are mine”, against a search of every lie of the cards and every line of play."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given

from games.engine import Phase, Play, parse_rules, seat_view
from games.engine.certainty import winning_order
from games.engine.turns import legal_actions, take_action
from tests.games.engine.positions import after, looked, position
from tests.games.engine.random_play import walk
from tests.games.engine.strategies import examples, seeds, valid_rules
from tests.games.engine.unseen import rearrange_unseen


def order_in(game):
    return winning_order(seat_view(game, game.to_act))


def ending(hand, *others, broken=True, **options):
    """Every other card of the pack has been played, and nobody has failed to follow suit."""
    game = position(hand, "", others, broken, **options)
    rules, now = game.rules, game.hand
    pack = tuple(card for held in now.held for card in held)
    small = replace(rules)
    small.__dict__["pack"] = pack
    return " ".join(order_in(replace(game, rules=small)))


def lies(game):
    """Every way that the cards unseen by the seat to act can lie, given the suits that others have failed to follow."""
    rules, hand, deck = game.rules, game.hand, game.rules.ranking
    voids = set()
    for index, (seat, card) in enumerate(hand.plays):
        if deck.suit(card) != (led := deck.suit(hand.plays[index - index % rules.players].card)):
            voids.add((seat, led))
    others = [seat for seat in range(rules.players) if seat != hand.to_act]
    pool = [card for seat in others for card in hand.held[seat]]
    pool += [card for seat, card in hand.discards if seat != hand.to_act]

    def share(seats, left):
        if not seats:
            yield {}
            return
        allowed = deck.sorted(card for card in left.elements() if (seats[0], deck.suit(card)) not in voids)
        for held in dict.fromkeys(combinations(allowed, len(hand.held[seats[0]]))):
            yield from ({seats[0]: held, **rest} for rest in share(seats[1:], left - Counter(held)))

    for lie in share(others, Counter(pool)):
        yield replace(hand, held=tuple(lie.get(seat, held) for seat, held in enumerate(hand.held)))


def wins_all(rules, hand, seat, order=None):
    """Against every defence: with its cards in `order`, or else in the best order for this lie."""
    if hand.to_act is None:
        return True
    actions = legal_actions(rules, hand, hand.to_act)
    is_own = hand.to_act == seat
    if is_own and order:
        actions, order = [Play(order[0])], order[1:]

    def holds(action):
        then = take_action(rules, hand, hand.to_act, action)
        lost_one = sum(then.tricks) - then.tricks[seat] > sum(hand.tricks) - hand.tricks[seat]
        return not lost_one and wins_all(rules, then, seat, order)

    return (any if is_own else all)(map(holds, actions))


def endings(rules, seed, most_cards):
    for step in walk(rules, seed, hands=1):
        hand = step.game.hand
        if hand.phase is Phase.PLAYING and 2 <= len(hand.held[hand.to_act]) <= most_cards:
            yield step.game


def test_trumps_are_drawn_and_then_winners_cashed():
    assert ending("AH AS KS", "2S 3S 4H", "5H 6H 7H", "2C 3C 4C") == "AS KS AH"
    assert ending("AH AS KS", "2S 3S 4H", "5H 6H 4S", "2C 3C 4C") == ""  # one of them may hold all three


def test_a_low_card_is_good_once_its_suit_is_drawn():
    assert ending("AH KH 2H", "QH 2C 3C", "JH 4C 5C", "6C 7C 8C") == "AH KH 2H"
    assert ending("AH KH 2H", "QH 2C 3C", "JH 4C 5C", "3H 7C 8C") == ""


def test_trumps_cannot_be_drawn_before_spades_are_broken():
    assert ending("AH AS", "2S 4H", "5H 6H", "2C 3C") == "AS AH"
    assert ending("AH AS", "2S 4H", "5H 6H", "2C 3C", broken=False) == ""


def test_a_promoted_deuce_and_a_later_twin_stand_in_the_way():
    assert ending("AS KS", "2H 3D", "4H 4D", "5C 6C") == "AS KS"
    assert ending("AS KS", "2H 3D", "4H 4D", "5C 6C", deck="deuces-high") == ""
    rest = ("3D 4D", "5D 6D", "7D 8D", "9D TD")
    assert ending("AS KS", "QS 2D", *rest, preset="six-player") == "AS KS"
    assert ending("AS KS", "AS 2D", *rest, preset="six-player") == ""


def test_a_claim_can_begin_by_winning_the_trick_on_the_table():
    game = after(looked(), "bid 1, bid 1, bid 1, bid 1, play 2C, play 2D, play 2H")
    assert sorted(order_in(game)) == sorted(game.hand.held[3])
    assert winning_order(seat_view(game, 0)) == winning_order(seat_view(game, None)) == ()


@pytest.mark.parametrize(
    ("options", "most_cards", "games"),
    [
        ({}, 2, 30),
        ({"preset": "jjdd"}, 2, 20),
        ({"preset": "cutthroat"}, 4, 12),
        ({"preset": "two-player"}, 3, 25),
        ({"preset": "six-player"}, 2, 12),
    ],
)
def test_an_offer_holds_on_every_lie_and_few_that_hold_are_missed(options, most_cards, games):
    rules, offered, missed = parse_rules(options), 0, 0
    for seed in range(games):
        for game in endings(rules, seed, most_cards):
            order, chance = order_in(game), Random(seed)
            if not wins_all(rules, game.hand, game.to_act, order):
                assert not order, game.hand
                continue
            possible = lies(game)
            if order and rules.players > 4:  # there are too many for all to be tried
                possible = list(possible)
                possible = chance.sample(possible, min(len(possible), 40))
            holds = all(wins_all(rules, lie, game.to_act, order) for lie in possible)
            assert holds or not order, game.hand
            offered, missed = offered + bool(order), missed + (holds and not order)
    assert offered > 10 * missed
    assert offered >= 2


@examples(40)
@given(valid_rules(), seeds)
def test_under_any_rules_the_offer_wins_the_rest_and_owes_nothing_to_the_hidden_cards(rules, seed):
    chance = Random(seed)
    for game in endings(rules, seed, rules.tricks_in_hand):
        seat, order = game.to_act, order_in(game)
        assert order_in(rearrange_unseen(game, seat, seed)) == order
        if order:
            hand, own = game.hand, iter(order)
            while (to_act := hand.to_act) is not None:
                action = Play(next(own)) if to_act == seat else chance.choice(legal_actions(rules, hand, to_act))
                hand = take_action(rules, hand, to_act, action)
            assert hand.tricks[seat] == game.hand.tricks[seat] + len(order)
