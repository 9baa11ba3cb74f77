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

PASSING, DRAFTING = 1, 2  # how a hand is being shaped, if it is
DROP, KEEP = range(2)
LED, TOOK_THE_LEAD, WENT_UNDER, THREW = range(1, 5)  # how a card was played

# A net is a set of small specialists, one for each kind of decision. Each feature of a choice picks one of a
# specialist's rows. Their sum goes through a dense layer, and comes out in points.
SPECIALISTS, ROWS, HIDDEN, DENSE = 33, 2304, 64, 16
READERS = 18  # from here on they do not choose, but give the log of the odds that a player would make a choice
OUTPUT_ROW = DENSE  # of the dense layer: its biases, and then the weights of the output
ROW_UNIT = 64  # rows are kept in 64ths, a byte each, so that a row is one line of the processor's cache


def _record(numbers: str, **arrays: tuple[int, ...]) -> np.dtype[Any]:
    return np.dtype(
        [*((name, "i8") for name in numbers.split()), *((name, "i8", size) for name, size in arrays.items())]
    )


# What stays the same throughout a hand: the rules, the score before it, and the dealer. `free_bags` is a mask of sides.
# `solved` is how many tricks at the end of a playout are solved exactly.
TABLE = _record(
    """players sides team_size tricks dealer bidding min_team_bid nil blind_nil nil_pass blind_nil_pass
    failed_nil_tricks set_penalty ten_for_200 bids_itself bag_limit bag_penalty may_lead_trumps target floor
    hands_left is_fixed max_sets as_team min_bid opening_lead first_trick_trumps bag_value bags_reset ten_points
    ten_set_points boston boston_wins sets_in_a_row first_hand_least free_bags solved""",
    pack=(SUITS,),
    side_of=(SEATS,),
    across=(SEATS,),  # the next partner round the table or, for a seat with none, the seat after next
    mates=(SEATS,),  # a mask of each seat's partners
    totals=(SEATS,),
    bags=(SEATS,),
    sets=(SEATS,),
    sets_running=(SEATS,),
    usual=(3,),  # for a side in a hand: the leader's gain, the spread of its points, and its bags in hundredths
)

# A hand in progress. `nil_bidders`, `nils` (those still standing) and `blind` are masks of seats.
# `shaped` counts the cards that have been passed, or drawn in a draft.
STATE = _record(
    "to_act in_trick led best best_seat broken tricks_left nil_bidders nils blind shaping shaped",
    held=(SEATS + 1, SUITS),  # after the last seat come the cards that a draft has put out of play
    unplayed=(SUITS,),
    void=(SEATS + 1,),  # a mask of the suits that each seat has shown out of
    bids=(SEATS,),  # in team bidding, each seat's share of its side's contract, as the policies expect
    said=(SEATS,),  # in team bidding, each estimate as the bid that the seat would have made alone
    taken=(SEATS,),
    owed=(SEATS,),  # by side: the contract, less the tricks that count towards it
    # What anyone at the table could have noticed:
    void_seats=(SUITS,),  # a mask of the seats that have shown out
    rounds=(SUITS,),  # the times that each suit has been led
    opener=(SUITS,),  # who first led it
    last=(SEATS, SUITS),  # a seat's latest card of the suit: 64 times how it was played, plus its bit
    lacks=(SEATS, SUITS),  # the cards that a seat would have played if it had them
)

# How a playout ended. `taken` is by seat and `is_set` by side; the rest are the searching side's.
ENDING = np.dtype(
    [("taken", "i1", (SEATS,)), ("is_set", "i1", (SEATS,)), ("bags", "i4"), ("points", "i4"), ("margin", "f4")]
)

# The bids or cards open to a seat, and how well the policy likes each.
OPTIONS = np.dtype([("count", "i8"), ("choices", "i8", (MOST_OPTIONS,)), ("ratings", "f8", (MOST_OPTIONS,))])

NET = np.dtype([("rows", "i1", (SPECIALISTS, ROWS, HIDDEN)), ("dense", "f4", (SPECIALISTS, DENSE + 1, HIDDEN))])

# A net's rows and then its dense layer. Few rows are `touched` by any one batch of hands.
GRADIENT = np.dtype(
    [("rows", "f4", (SPECIALISTS, ROWS + DENSE + 1, HIDDEN)), ("touched", "i8", (SPECIALISTS, ROWS + DENSE + 1))]
)

# What a card that was played tells of one suit in that hand. `played` is its bit, or NO_CARD if it was of another suit.
# `live` has the suit's cards that were yet to be played, and `winners` those that would have taken the lead.
CLUE = _record("specialist played live winners", context=(11,))
NO_CARD, MOST_CLUES = -1, 18  # as many as the most tricks in a hand

# The number of clues to each holding, and how well some holdings and each whole hand were found to fit.
REMEMBERED = 128
READING = np.dtype(
    [
        ("clues", "i8", (SEATS + 1, SUITS)),
        ("holdings", "i8", (SEATS, SUITS, REMEMBERED)),
        ("fits", "f8", (SEATS, SUITS, REMEMBERED)),
        *((name, "f8", (2, SEATS + 1)) for name in ("by_plays", "by_bid")),  # the deal's by seat, then a step's
    ]
)

# A decision in self-play: the features of some choices, and the points that each led to or whether it was made.
# The rows that they have in common come first. A choice with no specialist is rated 0.
MOST_TRIED, NO_SPECIALIST = 4, -1
EXAMPLE = np.dtype(
    [
        *((name, "i2") for name in ("net", "tried", "common_rows", "own_rows")),
        ("common", "u2", (42,)),
        ("own", "u2", (MOST_TRIED, 17)),
        ("specialists", "i1", (MOST_TRIED,)),
        ("points", "f4", (MOST_TRIED,)),
    ]
)
