"""The kernel's data, as numpy records.

A seat's cards are four integers, one a suit. Each rank has two bits, one for each copy in a double pack, so the longest
suit (17 trumps, twice) takes 34. A single card is `suit * 64 + bit`.
"""

from typing import Any, TypeAlias

import numpy as np

Table: TypeAlias = Any
State: TypeAlias = Any
Net: TypeAlias = Any
Options: TypeAlias = Any
Array: TypeAlias = Any

SEATS, SUITS, CLUBS, TRUMPS = 8, 4, 0, 3
MOST_OPTIONS = 24

# A bid is its number of tricks; 0 is nil wherever nil is played.
NOT_YET, NO_BID = -1, -2
FREE, MIRROR, WHIZ, SUICIDE = range(4)
AS_BAGS, HELP, IGNORED = range(3)
DEALERS_LEFT, HIGH_BID, LOW_CLUB, ALL_LOW_CLUBS = range(4)
NEVER = 10**9  # a limit that is not set
CLUB_FLOOR = 8  # from this bit up, a seat's `void` is the lowest club that it may still hold

HIDDEN, ROWS = 32, 1280
OUTPUT_ROW = ROWS - 1


def _record(numbers: str, **arrays: tuple[int, ...]) -> np.dtype[Any]:
    return np.dtype(
        [*((name, "i8") for name in numbers.split()), *((name, "i8", size) for name, size in arrays.items())]
    )


# What stays the same throughout a hand: the rules, the score before it, and the dealer.
TABLE = _record(
    """players sides team_size tricks dealer bidding min_team_bid nil blind_nil nil_pass blind_nil_pass
    failed_nil_tricks set_penalty ten_for_200 bids_itself bag_limit bag_penalty may_lead_trumps target floor
    hands_left is_fixed max_sets as_team min_bid opening_lead first_trick_trumps bag_value bags_reset ten_points
    ten_set_points boston boston_wins sets_in_a_row first_hand_least free_bags""",  # a mask of sides
    pack=(SUITS,),
    side_of=(SEATS,),
    mates=(SEATS,),  # a mask of each seat's partners
    totals=(SEATS,),
    bags=(SEATS,),
    sets=(SEATS,),
    sets_running=(SEATS,),
)

# A hand in progress. `nil_bidders`, `nils` (those still standing) and `blind` are masks of seats.
STATE = _record(
    "to_act in_trick led best best_seat broken tricks_left nil_bidders nils blind",
    held=(SEATS + 1, SUITS),  # after the last seat come the cards that a draft has put out of play
    unplayed=(SUITS,),
    void=(SEATS + 1,),  # a mask of the suits that each seat has shown out of
    bids=(SEATS,),  # in team bidding, each seat's share of its side's contract, as the policies expect
    said=(SEATS,),  # in team bidding, each estimate as the bid that the seat would have made alone
    taken=(SEATS,),
    owed=(SEATS,),  # by side: the contract, less the tricks that count towards it
)

# How a playout ended. `taken` is by seat and `is_set` by side; `bags` and `margin` are the searching side's.
ENDING = np.dtype([("taken", "i1", (SEATS,)), ("is_set", "i1", (SEATS,)), ("bags", "i4"), ("margin", "f4")])

# The bids or cards open to a seat, and how well the policy likes each.
OPTIONS = np.dtype([("count", "i8"), ("choices", "i8", (MOST_OPTIONS,)), ("ratings", "f8", (MOST_OPTIONS,))])

# One hidden layer. Each feature of a choice picks a row.
NET = np.dtype([("rows", "f4", (ROWS, HIDDEN))])
