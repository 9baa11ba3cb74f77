import hashlib
import hmac
from collections import Counter

import pytest

from games.engine.deck import DECKS
from games.engine.presets import PRESETS
from games.engine.records.record import write_deal
from games.engine.records.shuffle import _below, deal_for
from games.engine.rules import Rules
from tests.games.engine.positions import cards

SEED = bytes(range(32))
CLASSIC = PRESETS["classic"]


def test_the_worked_example_is_dealt_as_published():
    # Players check old games against docs/dealing.md, so this deal can never change.
    assert write_deal(deal_for(CLASSIC, SEED, 0)) == {
        "dealer": 3,
        "deal": [
            "JS 9S 8S 7S 4S 4H AC 9C 7C 2C 5D 3D 2D",
            "KS KH QH JH 7H 6H 5H 2H 8C 5C 9D 6D 4D",
            "AS QS 3S 3H KC QC JC 6C 4C 3C KD QD 7D",
            "TS 6S 5S 2S AH TH 9H 8H TC AD JD TD 8D",
        ],
    }


def test_a_two_player_stock_is_the_shuffled_pack_from_the_top():
    deal = deal_for(PRESETS["two-player"], SEED, 0)
    assert (deal.dealer, deal.stock[:5], deal.stock[-3:]) == (1, cards("5D 9S 9C 7C 2C"), cards("AH 2S TC"))


def shuffled_by_the_manual(deck, players, hand):
    """docs/dealing.md written again, with nothing from the engine."""
    pack = [rank + suit for suit in "CDHS" for rank in "23456789TJQKA"] + ["BJ", "LJ"] * ("joker" in deck)
    pack = [card for card in pack for _ in range(2 if players >= 6 else 1)]
    promoted = {"deuces-high": ["2C", "2D", "2H"], "joker-joker-deuce-deuce": ["2D"]}.get(deck, [])
    lowest = [rank + suit for rank in "23" for suit in "CDH" if rank + suit not in promoted]
    while len(pack) > 52 if players == 2 else len(pack) % players:
        pack.remove(next(card for card in lowest if card in pack))

    stream = b"".join(hmac.new(SEED, f"hand {hand} {block}".encode(), hashlib.sha256).digest() for block in range(20))
    words = [int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4)]
    for i in reversed(range(1, len(pack))):
        while (word := words.pop(0)) >= 2**32 - 2**32 % (i + 1):
            pass
        j = word % (i + 1)
        pack[i], pack[j] = pack[j], pack[i]
    return pack


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("players", range(2, 9))
def test_the_manual_gives_the_same_deal_for_every_pack(deck, players):
    deal = deal_for(Rules(players=players, team_size=1, blind_nil=0, deck=deck), SEED, 11)
    pack = shuffled_by_the_manual(deck, players, 11)
    if players == 2:
        assert list(deal.stock) == pack
    else:
        size = len(pack) // players
        assert list(map(sorted, deal.held)) == [sorted(pack[seat * size :][:size]) for seat in range(players)]


def test_the_deal_moves_clockwise():
    assert [deal_for(CLASSIC, SEED, hand).dealer for hand in range(5)] == [3, 0, 1, 2, 3]


def test_any_seat_may_deal_first_and_hold_any_card():
    deals = [deal_for(CLASSIC, bytes([number]), 0) for number in range(200)]
    dealers = Counter(deal.dealer for deal in deals)
    aces = Counter(seat for deal in deals for seat, held in enumerate(deal.held) if "AS" in held)
    assert all(30 <= counts[seat] <= 70 for counts in (dealers, aces) for seat in range(4))


def test_a_word_that_would_bias_the_draw_is_skipped():
    limit = 2**32 - 2**32 % 52
    assert _below(52, iter([limit, limit - 1])) == 51
