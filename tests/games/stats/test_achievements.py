import pytest

from games.engine import Game, parse_rules
from games.engine.actions import parse_bid
from games.stats.achievements import ACHIEVEMENTS, earned_in, own_game

EVEN, OURS, THEIRS = "3 3 3 3/3 3 3 4", "4 2 4 2/4 2 4 3", "2 4 2 4/2 4 2 5"
BAGGY, WE_ARE_SET, THEY_ARE_SET = "3 2 3 2/4 2 4 3", "5 2 5 2/4 2 4 3", "3 4 3 4/4 3 3 3"
NIL, DRAWN = "nil 3 4 3/0 4 5 4", "3 3 3 4/3 3 3 4"

# For seat 0: a game that earns it, and one that just misses. Each hand is its bids, and then its books.
CASES = {
    "win": ([OURS], [THEIRS]),
    "nil": ([NIL], ["nil 3 4 3/1 4 4 4"]),
    "blind-nil": (["blind-nil 3 4 3/0 4 5 4"], [NIL]),
    "three-nils": ([NIL] * 3, [NIL, NIL, EVEN]),
    "double-nil": (["nil 3 nil 3/0 6 0 7"], ["nil 3 nil 3/0 6 1 6"]),
    "cover": (["4 3 nil 3/5 4 0 4"], ["nil 3 nil 3/0 6 0 7"]),
    "nil-set": (["4 nil 3 3/4 1 4 4"], ["4 3 nil 3/4 4 1 4"]),
    "double-set": (["4 nil 3 5/5 1 4 3"], ["4 nil 3 3/4 1 4 4"]),
    "three-sets": ([THEY_ARE_SET] * 3, [THEY_ARE_SET, THEY_ARE_SET, WE_ARE_SET]),
    "bagged": (["2 2 2 2/2 4 2 5"] * 2, ["2 2 2 2/4 2 5 2"] * 2),
    "ten": (["5 1 5 1/5 1 5 2"], [WE_ARE_SET]),
    "ten-for-200": (["5 1 5 1/5 1 5 2"], ["5 1 4 1/5 1 5 2"]),
    "blind-contract": (["- 3 blind-6 3/3 3 3 4"], ["- 3 blind-6 3/3 3 2 5"]),
    "boston": (["5 1 5 1/6 0 7 0"], ["5 1 5 1/6 0 6 1"]),
    "exact": ([EVEN, EVEN, EVEN, NIL], [EVEN, EVEN, EVEN, BAGGY]),
    "no-bags": ([OURS] * 4, [OURS, OURS, OURS, BAGGY]),
    "never-set": ([OURS] * 6, [*[THEY_ARE_SET] * 5, WE_ARE_SET]),
    "wire-to-wire": ([OURS] * 4, [THEIRS, OURS, OURS, OURS]),
    "comeback": ([WE_ARE_SET, DRAWN, *[THEY_ARE_SET] * 2], [WE_ARE_SET, *[THEY_ARE_SET] * 2]),
    "photo-finish": ([OURS, DRAWN, DRAWN, DRAWN], [OURS, DRAWN, DRAWN, EVEN]),
    "experts": ([OURS] * 4, [OURS] * 3),
}


def game_of(hands, **options):
    game = Game.new(parse_rules({"max_hands": len(hands), **options}))
    for hand in hands:
        bids, books = (part.split() for part in hand.split("/"))
        game = game.scored(tuple(None if bid == "-" else parse_bid(bid) for bid in bids), tuple(map(int, books)))
    return game


def earned(game, played=range(9), opponents=("expert", "expert")):
    return set(earned_in(own_game(game, 0, played, opponents)))


@pytest.mark.parametrize("name", ACHIEVEMENTS)
def test_an_achievement_takes_what_it_says(name):
    games = [game_of(hands, ten_for_200=name == "ten-for-200") for hands in CASES[name]]
    assert [name in earned(game) for game in games] == [True, False]


def test_a_hand_that_a_bot_played_earns_nothing_and_nor_does_its_game():
    game = game_of([NIL, OURS, OURS, OURS])
    assert earned(game) >= {"nil", "win", "exact"}
    assert earned(game, played=[1, 2, 3]) == set()


def test_the_rules_and_the_opponents_matter_to_those_that_name_them():
    assert "ten-for-200" not in earned(game_of(CASES["ten"][0]))
    assert "experts" not in earned(game_of([OURS] * 4), opponents=("expert", ""))
