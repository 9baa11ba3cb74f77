"""A table as one viewer knows it: the public facts, and their seat view. The page is made from this alone."""

from datetime import datetime
from typing import NamedTuple

from django.utils import timezone

from games.engine import Rules, SeatView, seat_view
from games.live.fragments import gettext as _
from games.players.preferences import Preferences, SuitOrder
from games.tables.models import LIVE, Status
from games.tables.play.hints import allows_hints
from games.tables.play.undoing import allows_undo, can_undo
from games.tables.seats.tally import wins_tonight
from games.tables.state import Ask, Handover, Occupant, TableState
from games.tables.terms import CASUAL, Terms

# Where the seats go on the screen, clockwise from the viewer, as points of the compass.
_SPOTS = {
    2: ("s", "n"),
    3: ("s", "w", "e"),
    4: ("s", "w", "n", "e"),
    5: ("s", "w", "nw", "ne", "e"),
    6: ("s", "sw", "nw", "n", "ne", "se"),
    7: ("s", "sw", "w", "nw", "ne", "e", "se"),
    8: ("s", "sw", "w", "nw", "n", "ne", "e", "se"),
}


class TableView(NamedTuple):
    """A tuple, as one is made for every socket on every move, and a frozen dataclass takes far longer to make."""

    id: str
    status: Status
    turn: int
    seats: tuple[Occupant, ...]
    names: tuple[str, ...]
    game: SeatView
    rules: Rules
    seat: int | None  # the viewer's. None for a spectator
    side: int | None
    to_act: int | None
    is_host: bool = False
    host_name: str = ""
    reason: str = ""
    winner: int | None = None
    rematch_offered: bool = False
    terms: Terms = CASUAL
    event_label: str = ""
    event_url: str = ""
    clock: int = 0
    deadline: datetime | None = None  # of the person on the clock
    resigning: tuple[int, ...] = ()  # the viewer's side only
    can_claim: bool = False
    is_paused: bool = False
    commitment: str = ""
    may_shuffle: bool = False
    allows_hints: bool = False
    version: int = 0
    handovers: tuple[Handover, ...] = ()
    player_id: int | None = None
    absent: frozenset[int] = frozenset()  # the seats whose people have no page open
    suit_order: str = SuitOrder.ALTERNATING.value
    is_replay: bool = False  # the seat is only a point of view: nobody is "you", and nothing can be pressed
    asks: tuple[Ask, ...] = ()  # the viewer's own, or those that they are to answer
    wins: tuple[int, ...] = ()  # tonight's, by side
    last_hand: str = ""
    assisted: bool = False
    allows_undo: bool = False
    can_undo: bool = False
    rewound_at: int = 0  # within a hand, it changes when a move is taken back and at no other time

    @property
    def you(self) -> int | None:
        return None if self.is_replay else self.seat

    @property
    def is_over(self) -> bool:
        return self.status not in LIVE

    @property
    def is_playing(self) -> bool:
        """Whether the viewer is playing a seat of this game now."""
        return self.status == Status.PLAYING and self.you is not None and not self.seats[self.you].bot

    def is_away(self, seat: int) -> bool:
        person, bot = self.seats[seat]
        return person is not None and bool(bot or (seat in self.absent and not self.is_over))

    def spot(self, seat: int) -> str:
        return _SPOTS[self.rules.players][(seat - (self.seat or 0)) % self.rules.players]

    def name(self, seat: int) -> str:
        return self.names[seat]

    def sides(self) -> list[int]:
        """The viewer's own first."""
        return [((self.side or 0) + step) % self.rules.sides for step in range(self.rules.sides)]

    def colour(self, side: int) -> int:
        return (side - (self.side or 0)) % self.rules.sides

    def side_name(self, side: int) -> str:
        seats = sorted(self.rules.seats_of(side), key=lambda seat: seat != self.seat)
        names = [_("You") if seat == self.you else self.name(seat) for seat in seats if self.name(seat)]
        return " & ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def table_view(
    state: TableState,
    player_id: int | None,
    preferences: Preferences | None = None,
    absent: frozenset[int] = frozenset(),
) -> TableView:
    return _view(state, player_id, state.seat_of(player_id), preferences, absent)


def replay_view(state: TableState, seat: int) -> TableView:
    """Ask `secrecy.may_replay` first."""
    return _view(state, None, seat, None, frozenset())._replace(is_replay=True)


def _view(
    state: TableState, player_id: int | None, seat: int | None, preferences: Preferences | None, absent: frozenset[int]
) -> TableView:
    rules, names = state.rules, state.names
    side = None if seat is None else rules.side_of(seat)
    host_seat = state.seat_of(state.host_id)
    is_alone = seat is not None and allows_hints(state, seat)
    return TableView(
        id=state.id,
        status=state.status,
        turn=state.turn,
        seats=state.seats,
        to_act=state.to_act,
        reason=state.reason,
        winner=state.winner,
        terms=state.terms,
        event_label=state.event_label,
        event_url=state.event_url,
        clock=state.clock,
        is_paused=state.is_paused,
        commitment=state.commitment,
        version=state.version,
        handovers=state.handovers,
        names=names,
        game=seat_view(state.game, seat),
        rules=rules,
        seat=seat,
        side=side,
        is_host=player_id is not None and player_id == state.host_id,
        host_name="" if host_seat is None else names[host_seat],
        rematch_offered=bool(state.rematch_id),
        deadline=state.due_at if state.on_the_clock else None,
        resigning=state.resigning and tuple(other for other in state.resigning if rules.side_of(other) == side),
        can_claim=side is not None and state.opponents_gone(side),
        may_shuffle=any(person.id == player_id for person in state.yet_to_shuffle),
        allows_hints=is_alone,
        player_id=player_id,
        absent=absent,
        suit_order=preferences.suit_order if preferences else SuitOrder.ALTERNATING.value,
        last_hand=state.last_hand,
        wins=wins_tonight(state, timezone.now()),
        asks=state.asks and _asks_for(state, player_id),
        assisted=state.assisted,
        allows_undo=is_alone and seat is not None and allows_undo(state, seat),
        can_undo=is_alone and seat is not None and can_undo(state, seat),
        rewound_at=state.turn_at_deal if state.assisted else 0,
    )


def _asks_for(state: TableState, player_id: int | None) -> tuple[Ask, ...]:
    return tuple(ask for ask in state.asks if ask.person.id == player_id or state.answers_for(ask.seat, player_id))
