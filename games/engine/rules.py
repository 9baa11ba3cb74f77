"""A table's rules: a set of options, each defaulting to its value in classic Spades."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import TypeAlias

from games.engine.cards import Cards
from games.engine.deck import DECKS, Deck, pack_for
from games.engine.errors import RefusedRules, quoted

Option: TypeAlias = int | str | bool | None

HAND_LIMIT = 100  # poor play can sink for ever, so no game is longer
_LARGEST = 100_000

_CHOICES: dict[str, tuple[str, ...]] = {
    "deck": tuple(DECKS),
    "bidding": ("free", "mirror", "whiz", "suicide"),
    "failed_nil_tricks": ("bags", "help", "ignored"),
    "spades_lead": ("broken", "any"),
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

    @cached_property
    def ranking(self) -> Deck:
        return DECKS[self.deck]

    @cached_property
    def pack(self) -> Cards:
        return pack_for(self.ranking, self.players)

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
    clashes = (
        (blind and rules.bidding != "free", f"{blind} cannot go with {bidding}: blind bids need free bidding."),
        (blind and rules.drafts, f"{blind} cannot go with players 2: blind bids need three or more players."),
        (rules.max_sets and rules.sides != 2, "max_sets needs players and team_size to make exactly two sides."),
        (rules.blind_nil and not rules.nil, "blind_nil needs nil, which is turned off."),
        (rules.bidding != "free" and not rules.nil, f"{bidding} needs nil, which is turned off."),
        (rules.bidding == "suicide" and not pairs, "bidding suicide needs pairs (team_size 2)."),
        (rules.blind_six and not pairs, "blind_six needs pairs (team_size 2)."),
        (passing and not pairs, f"{passing}: passing cards needs pairs (team_size 2)."),
        (rules.min_team_bid and rules.bidding in ("mirror", "whiz"), f"min_team_bid cannot go with {bidding}."),
        (
            rules.min_team_bid > rules.tricks_in_hand,
            f"min_team_bid cannot exceed the {rules.tricks_in_hand} tricks in a hand for {rules.players} players.",
        ),
        (rules.blind_six and rules.min_team_bid > 6, "min_team_bid cannot exceed 6 with blind_six."),
    )
    return next((message for applies, message in clashes if applies), None)
