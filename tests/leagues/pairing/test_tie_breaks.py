import pytest

from leagues.pairing.matchpoints import matchpoints
from leagues.pairing.showings import Mark, Showing
from leagues.pairing.tie_breaks import rank


def ranked(entries, *games):
    """Each game is (winner, loser, winner's points, loser's points). Later letters have the better lots."""
    showings = []
    for winner, loser, won, lost in games:
        showings.append(Showing(ord(winner), Mark.WIN, (ord(loser),), (ord(loser),), won, lost))
        showings.append(Showing(ord(loser), Mark.LOSS, (), (ord(winner),), lost, won))
    lines = rank({ord(entry): 200 - ord(entry) for entry in entries}, showings)
    return ", ".join(f"{chr(line.entry)} {line.decided_by or '-'}" for line in lines)


@pytest.mark.parametrize(
    ("games", "order"),
    [
        ([("A", "X", 1, 0), ("A", "Y", 1, 0), ("B", "A", 900, 0)], "A -, B -"),
        ([("A", "B", 1, 0), ("B", "X", 900, 0)], "A head-to-head, B head-to-head"),
        ([("A", "X", 300, 0), ("B", "Y", 500, 400)], "A difference, B difference"),
        ([("A", "B", 300, 0), ("B", "A", 500, 400)], "A difference, B difference"),
        ([("A", "X", 500, 400), ("B", "Y", 300, 200)], "A points, B points"),
        ([("A", "X", 500, 400), ("B", "Y", 500, 400)], "B lot, A lot"),
    ],
    ids=["wins", "head-to-head", "never met", "one win each", "points", "lot"],
)
def test_each_tie_break_outranks_those_after_it_and_the_row_names_it(games, order):
    assert ranked("AB", *games) == order


def test_three_who_beat_each_other_are_parted_by_difference_and_the_two_still_level_by_their_own_game():
    games = ("A", "B", 400, 0), ("B", "C", 250, 0), ("C", "A", 100, 0)
    assert ranked("ABC", *games) == "A difference, B head-to-head, C head-to-head"


def test_head_to_head_is_passed_over_unless_all_of_the_tied_have_met():
    games = ("A", "B", 100, 0), ("B", "X", 900, 0), ("C", "X", 500, 0)
    assert ranked("ABC", *games) == "B difference, C difference, A difference"


def test_a_draw_is_half_a_win():
    lines = rank({1: 1, 2: 2, 3: 3}, [Showing(1, Mark.LOSS), Showing(2, Mark.DRAW), Showing(3, Mark.WIN)])
    assert [(line.entry, line.score) for line in lines] == [(3, 1), (2, 0.5), (1, 0)]


def test_matchpoints_by_a_worked_example():
    # First hand: table 1 beats both others (2), and they tie (a half each). Second: 3 beats 1, which beats 2.
    scores = matchpoints({1: [60, -10], 2: [20, -50], 3: [20, 100]})
    assert scores == {1: ((3, 4), (1, 4)), 2: ((0.5, 4), (3.5, 4)), 3: ((2.5, 4), (1.5, 4))}
    assert [sides[0].percentage for sides in scores.values()] == [75, 12.5, 62.5]


def test_a_table_with_none_to_compare_with_is_level():
    assert [side.percentage for side in matchpoints({1: [60, -10]})[1]] == [50, 50]
