import re

import pytest

from games.tables.board.page import fragments
from games.tables.board.table_view import table_view
from games.tables.state import Occupant, Person, TableState
from tests.games.engine.positions import after_hand, dealt
from tests.games.tables.pages import words_in

SEATS = tuple(Occupant(Person(number, name, True)) for number, name in enumerate(["Ann", "Bob", "Cat", "Dan"], 1))


def explanation(bids, tricks, before, viewer=1):
    """The rows of the score sheet's first column. Ann and Cat bid and take what is given; the others bid 1."""
    first, second = bids.split()
    game = dealt(totals=(before[0], 0), bags=(before[1], 0))
    game = after_hand(game, f"{first} 1 {second} 1", f"{tricks[0]} {13 - sum(tricks)} {tricks[1]} 0")
    sheet = str(fragments(table_view(TableState("table", game, SEATS), viewer))["sheet"])
    rows = re.findall(r"<tr.*?</tr>", sheet.partition("</table>")[0])
    return "; ".join(map(words_in, rows)).replace("−", "-")


@pytest.mark.parametrize(
    ("before", "bids", "tricks", "lines", "points", "after"),
    [
        ((337, 7), "3 2", (4, 3), "Bid 5, took 7 +50; 2 bags +2", 52, "9 bags 389"),
        ((337, 7), "3 2", (4, 4), "Bid 5, took 8 +50; 3 bags +3; Penalty for reaching 10 bags -100", -47, "0 bags 290"),
        ((337, 7), "3 2", (5, 4), "Bid 5, took 9 +50; 4 bags +4; Penalty for reaching 10 bags -100", -46, "1 bag 291"),
        (
            (0, 0),
            "nil 2",
            (1, 1),
            "Set: bid 2, took 1 -20; You failed nil, taking 1 -100; 1 bag, no points when set 0",
            -120,
            "1 bag -120",
        ),
        ((0, 0), "nil 4", (2, 4), "Bid 4, took 4 +40; You failed nil, taking 2 -100; 2 bags +2", -58, "2 bags -58"),
        ((0, 0), "nil nil", (0, 3), "You made nil +100; Cat failed nil, taking 3 -100; 3 bags +3", 3, "3 bags 3"),
        (
            (209, 9),
            "1 nil",
            (12, 0),
            "Bid 1, took 12 +10; Cat made nil +100; 11 bags +11; Penalty for reaching 20 bags -200",
            -79,
            "0 bags 130",
        ),
        ((-42, 8), "2 2", (4, 4), "Bid 4, took 8 +40; 4 bags +4; Penalty for reaching 10 bags -100", -56, "2 bags -98"),
        ((0, 0), "blind-nil 5", (0, 4), "Set: bid 5, took 4 -50; You made blind nil +100", 50, "0 bags 50"),
    ],
)
def test_the_worked_scores_are_explained_line_by_line(before, bids, tricks, lines, points, after):
    assert explanation(bids, tricks, before) == f"{lines}; This hand {points:+}; Total {after}"


def test_the_viewers_own_side_comes_first():
    assert explanation("5 5", (5, 5), (0, 0), viewer=2) == "Bid 2, took 3 +20; 1 bag +1; This hand +21; Total 1 bag 21"
