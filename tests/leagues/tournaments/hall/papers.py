"""Halls whose printed pages are the hardest to fit."""

from tests.leagues.tournaments.hall.halls import drawn

# The long sentences come first, so each of these is about the fullest page that its size of type is used for.
_BRIEF = {
    "deck": "joker-joker-deuce-deuce",
    "bidding": "team",
    "opening_lead": "all-low-clubs",
    "nil": 0,
    "blind_nil": 0,
    "misdeal": "no-trumps-or-no-faces",
    "first_trick_trumps": False,
    "bags_reset": True,
}
_LONGER = _BRIEF | {
    "nil": 100,
    "blind_six": True,
    "blind_to": 10,
    "first_hand_bids_itself": True,
    "first_hand_least": 4,
    "boston": 100,
    "boston_wins": True,
    "sets_in_a_row": 2,
}
WORDIEST = _LONGER | {
    "min_team_bid": 4,
    "blind_nil": 200,
    "blind_behind": 100,
    "nil_pass": 2,
    "blind_nil_pass": 2,
    "ten_for_200": True,
    "ten_set_points": 200,
    "floor": -200,
    "max_hands": 20,
    "max_sets": 3,
}


def crowded_halls():
    """The ids of a 13-pair double elimination, and of a Swiss for each size of type."""
    swisses = [drawn("swiss", 2, name="W" * 60, rules=rules) for rules in (_BRIEF, _LONGER, WORDIEST)]
    return [tournament.pk for tournament in (drawn("double", 13, 4), *swisses)]
