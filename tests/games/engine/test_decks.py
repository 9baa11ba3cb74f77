from collections import Counter
from itertools import pairwise

import pytest

from games.engine.deck import DECKS
from tests.games.engine.positions import cards, new_game


@pytest.mark.parametrize(
    ("name", "top_trumps"),
    [
        ("standard", "AS KS QS JS"),
        ("deuces-high", "2S 2D 2C 2H AS KS"),
        ("jokers", "BJ LJ AS KS"),
        ("joker-joker-deuce", "BJ LJ 2S AS KS"),
        ("joker-joker-deuce-deuce", "BJ LJ 2D 2S AS KS"),
    ],
)
def test_each_deck_ranks_and_sorts_its_top_trumps(name, top_trumps):
    deck, top = DECKS[name], cards(top_trumps)
    assert deck.sorted(deck.cards)[: len(top)] == top
    for higher, lower in pairwise(top):
        assert deck.beats(higher, lower)
        assert not deck.beats(lower, higher)


def test_the_standard_deck_gives_each_table_its_length_of_hand():
    lengths = [new_game(players=players, team_size=1, blind_nil=0).rules.tricks_in_hand for players in range(2, 9)]
    assert lengths == [13, 17, 13, 10, 17, 14, 13]


@pytest.mark.parametrize(
    ("deck", "players", "size", "removed"),
    [
        ("standard", 3, 51, "2C"),
        ("standard", 4, 52, ""),
        ("standard", 5, 50, "2C 2D"),
        ("standard", 6, 102, "2C 2C"),
        ("standard", 7, 98, "2C 2C 2D 2D 2H 2H"),
        ("standard", 8, 104, ""),
        ("deuces-high", 3, 51, "3C"),
        ("jokers", 2, 52, "2C 2D"),
        ("jokers", 3, 54, ""),
        ("jokers", 5, 50, "2C 2D 2H 3C"),
        ("jokers", 6, 108, ""),
        ("jokers", 7, 105, "2C 2C 2D"),
        ("joker-joker-deuce", 4, 52, "2C 2D"),
        ("joker-joker-deuce-deuce", 4, 52, "2C 2H"),
    ],
)
def test_the_lowest_plain_cards_come_out_until_the_pack_divides(deck, players, size, removed):
    pack = new_game(deck=deck, players=players, team_size=1, blind_nil=0).rules.pack
    whole = Counter(DECKS[deck].cards * (2 if players >= 6 else 1))
    assert (len(pack), whole - Counter(pack)) == (size, Counter(cards(removed)))
