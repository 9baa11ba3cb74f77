"""A table's rules: a set of options, each defaulting to its value in classic Spades."""

from dataclasses import dataclass, fields
from functools import cached_property
from itertools import permutations
from typing import TypeAlias

from games.engine.cards import Cards
from games.engine.deck import DECKS, Deck, pack_for
from games.engine.errors import RefusedRules, quoted

Option: TypeAlias = int | str | bool | None

HAND_LIMIT = 100  # poor play can sink for ever, so no game is longer
_LARGEST = 100_000

_CHOICES: dict[str, tuple[str, ...]] = {
    "deck": tuple(DECKS),
    "bidding": ("free", "mirror", "whiz", "suicide", "team"),
    "failed_nil_tricks": ("bags", "help", "ignored"),
    "spades_lead": ("broken", "any"),
    "misdeal": ("never", "no-trumps", "no-trumps-or-no-faces"),
    "opening_lead": ("dealers-left", "high-bid", "low-club", "all-low-clubs"),
    "trim_suits": tuple(map("".join, permutations("CDH"))),
}
_RANGES = {
    "players": (2, 8),
    "team_size": (1, 3),
    "nil_pass": (0, 4),
    "blind_nil_pass": (0, 4),
    "target": (1, _LARGEST),
    "floor": (-_LARGEST, _LARGEST),
    "max_hands": (1, _LARGEST),
    "max_sets": (1, _LARGEST),
    "fixed_hands": (1, HAND_LIMIT),
    "min_bid": (0, 2),
    "blind_from": (6, 13),
    "blind_to": (6, 13),
    "bag_value": (-10, 1),
    "sets_in_a_row": (1, _LARGEST),
}


@dataclass(frozen=True)
class Rules:
    """Valid by construction. docs/rules.md explains each option."""

    players: int = 4
    team_size: int = 2
    deck: str = "standard"
    bidding: str = "free"
    min_team_bid: int = 0
    nil: int = 100
    blind_nil: int = 100
    blind_six: bool = False
    blind_behind: int = 0
    nil_pass: int = 0
    blind_nil_pass: int = 0
    failed_nil_tricks: str = "bags"
    set_penalty: int = 10
    ten_for_200: bool = False
    first_hand_bids_itself: bool = False
    bag_limit: int = 10
    bag_penalty: int = 100
    spades_lead: str = "broken"
    target: int = 500
    floor: int | None = None
    max_hands: int | None = None
    max_sets: int | None = None
    fixed_hands: int | None = None
    min_bid: int = 0
    blind_from: int = 6
    blind_to: int = 6
    misdeal: str = "never"
    opening_lead: str = "dealers-left"
    first_trick_trumps: bool = True
    trim_suits: str = "CDH"
    bag_value: int = 1
    bags_reset: bool = False
    ten_points: int = 200
    ten_set_points: int | None = None
    boston: int = 0
    boston_wins: bool = False
    sets_in_a_row: int | None = None
    first_hand_least: int = 0

    def __post_init__(self) -> None:
        for option in fields(self):
            _check_value(option.name, getattr(self, option.name), option.default)
        if clash := _first_clash(self):
            raise RefusedRules(clash)

    def options(self) -> dict[str, Option]:
        return {option.name: getattr(self, option.name) for option in fields(self)}

    @property
    def sides(self) -> int:
        return self.players // self.team_size

    @property
    def drafts(self) -> bool:
        """Two players draw their hands from a stock and are not dealt them."""
        return self.players == 2

    @property
    def bids_as_team(self) -> bool:
        return self.bidding == "team"

    @property
    def opens_with_a_club(self) -> bool:
        return self.opening_lead in ("low-club", "all-low-clubs")

    @cached_property
    def ranking(self) -> Deck:
        return DECKS[self.deck]

    @cached_property
    def pack(self) -> Cards:
        return pack_for(self.ranking, self.players, self.trim_suits)

    @cached_property
    def tricks_in_hand(self) -> int:
        discards = len(self.pack) // 2 if self.drafts else 0
        return (len(self.pack) - discards) // self.players

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def partners_of(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.seats_of(self.side_of(seat)) if other != seat)

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def clockwise_after(self, seat: int) -> tuple[int, ...]:
        """Every seat, starting at the left of `seat`."""
        return tuple((seat + step) % self.players for step in range(1, self.players + 1))


def outdated_options(rules: Rules) -> dict[str, str]:
    """What a stored game or a record may hold, but nobody may choose for a new one, each with the reason."""
    if (rules.floor or 0) > 0:
        return {"floor": f"floor must be 0 or less, not {rules.floor}: every side starts at 0."}
    return {}


def _check_value(name: str, value: object, default: object) -> None:
    if name in _CHOICES:
        valid, wanted = value in _CHOICES[name], f"one of {', '.join(_CHOICES[name])}"
    elif isinstance(default, bool):
        valid, wanted = isinstance(value, bool), "true or false"
    else:
        low, high = _RANGES.get(name, (0, _LARGEST))
        valid = (type(value) is int and low <= value <= high) or (value is None and default is None)
        wanted = f"a whole number from {low} to {high}" + (", or null" if default is None else "")
    if not valid:
        raise RefusedRules(f"{name} must be {wanted}, not {quoted(value)}.")


def _first_clash(rules: Rules) -> str | None:
    if rules.players % rules.team_size or rules.sides < 2:
        return f"team_size {rules.team_size} does not divide players {rules.players} into two or more sides."

    bidding = f"bidding {rules.bidding}"
    pairs = rules.team_size == 2
    blind = " and ".join(name for name in ("blind_nil", "blind_six") if getattr(rules, name))
    passing = " and ".join(name for name in ("nil_pass", "blind_nil_pass") if getattr(rules, name))
    is_forced = rules.bidding not in ("free", "team")
    misdeal, least = f"misdeal {rules.misdeal}" * (rules.misdeal != "never"), rules.first_hand_least
    two_sides = "needs players and team_size to make exactly two sides."
    all_tricks = f"the {rules.tricks_in_hand} tricks in a hand for {rules.players} players"
    clashes = (
        (blind and is_forced, f"{blind} cannot go with {bidding}: blind bids need free or team bidding."),
        (blind and rules.drafts, f"{blind} cannot go with players 2: blind bids need three or more players."),
        (rules.max_sets and rules.sides != 2, f"max_sets {two_sides}"),
        (rules.blind_nil and not rules.nil, "blind_nil needs nil, which is turned off."),
        (is_forced and not rules.nil, f"{bidding} needs nil, which is turned off."),
        (rules.bidding in ("suicide", "team") and not pairs, f"{bidding} needs pairs (team_size 2)."),
        (rules.blind_six and not pairs, "blind_six needs pairs (team_size 2)."),
        (passing and not pairs, f"{passing}: passing cards needs pairs (team_size 2)."),
        (rules.min_team_bid and rules.bidding in ("mirror", "whiz"), f"min_team_bid cannot go with {bidding}."),
        (rules.min_team_bid > rules.tricks_in_hand, f"min_team_bid cannot exceed {all_tricks}."),
        (
            rules.blind_six and rules.min_team_bid > rules.blind_from,
            f"min_team_bid cannot exceed {rules.blind_from} with blind_six, as that is blind_from.",
        ),
        (rules.blind_from > rules.blind_to, f"blind_from {rules.blind_from} cannot exceed blind_to {rules.blind_to}."),
        (rules.min_bid and rules.bidding != "free", f"min_bid cannot go with {bidding}: it needs free bidding."),
        (misdeal and rules.drafts, f"{misdeal} cannot go with players 2, who draft their hands."),
        (misdeal and rules.fixed_hands, f"{misdeal} cannot go with fixed_hands: every deal must be played."),
        (
            rules.opens_with_a_club and rules.drafts,
            f"opening_lead {rules.opening_lead} cannot go with players 2: the lowest club may be a discard.",
        ),
        (rules.boston_wins and rules.fixed_hands, "boston_wins cannot go with fixed_hands: every deal must be played."),
        (rules.sets_in_a_row and rules.sides != 2, f"sets_in_a_row {two_sides}"),
        (least and not rules.first_hand_bids_itself, "first_hand_least needs first_hand_bids_itself."),
        (least and rules.sides != 2, f"first_hand_least {two_sides}"),
        (2 * least > rules.tricks_in_hand, f"first_hand_least cannot exceed half of {all_tricks}."),
    )
    return next((message for applies, message in clashes if applies), None)
