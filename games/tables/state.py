"""A table as an immutable value, and how each entry of its log changes it. Live play and rebuilding share `apply`."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any, NamedTuple

from games.engine import LOOK, Game, Rules, Standing, parse_action, with_item
from games.engine.records.record import read_deal
from games.engine.records.snapshot import load_game
from games.players.models import Player
from games.players.preferences import Pace
from games.tables.characters import BY_SEAT
from games.tables.models import LIVE, By, Kind, LastHand, Status
from games.tables.terms import CASUAL, KINDS, Leaving, Terms


class Person(NamedTuple):
    id: int
    name: str
    is_guest: bool
    pace: str = Pace.NORMAL.value
    finish_certain: bool = False
    avatar: str = ""

    @classmethod
    def of(cls, player: Player) -> "Person":
        return cls(player.pk, player.name, player.is_guest, player.pace, player.finish_certain, player.avatar)


class Occupant(NamedTuple):
    person: Person | None = None
    bot: str = ""  # a level. With a person too, the bot is holding the seat for them

    @property
    def is_open(self) -> bool:
        return not (self.person or self.bot)

    @property
    def is_present(self) -> bool:
        """Whether a person is playing this seat themselves."""
        return bool(self.person and not self.bot)


class Handover(NamedTuple):
    """A bot's seat that the host has offered, and the player who is to have it from the next hand."""

    seat: int
    player_id: int | None = None


class Ask(NamedTuple):
    """An absent guest's seat, and who is waiting to hear whether they may have it."""

    seat: int
    person: Person


class MoveEntry(NamedTuple):
    """A line of the move log.

    SEAT     `seat` now holds `person`, the bot level in `text`, both or neither. Any `data` is the bot's name
    HOST     `person` is now the host
    ENTROPY  `person` adds the randomness in `text`, which is empty if they have none to add
    START    the seats are settled. Any `data` has the `totals` and `bags` to start from
    DEAL     `data` is the deal, as in a record
    ACTION   `seat` did `text`
    UNDO     `seat` takes back every action `from` the entry of that number in `data`, leaving its `game`
    CLOCK    `seat`'s clock starts again, after an outage
    TIME     `text` is a `LastHand`: the event's time is up, or it has been given more
    RESIGN   `seat` offers to resign, until the next deal
    PLAY_ON  `seat` withdraws or declines their side's offers
    END      `text` is the reason, and `data` has the `status` and the `winner`
    REMOVE   the host bars `person` from sitting down again
    WATCH    the host turns spectators "on" or "off"
    HANDOVER `seat` is "open" to a latecomer, or "closed" again. With a `person`, they have taken up the offer
    ASK      `person` asks for the guest's `seat`. With no `person`, nobody does any longer
    PASS_ON  `seat` goes from `person`, who has seen its cards, to someone else. Any `data` is the seat that allowed it
    END_LINK `person`'s private link stops working
    REMATCH  `text` is the new table's id
    TALLY    `data` is each side's wins before this rematch, as it opens or as its sides move
    EVENT    the game has turned out to count for the event whose tag is `text`
    """

    kind: Kind
    by: By = By.SITE
    seat: int | None = None
    person: Person | None = None
    text: str = ""
    data: Any = None


@dataclass(frozen=True, slots=True)
class TableState:
    """It holds every hand, so it never leaves the server. The seed is not in it."""

    id: str
    game: Game
    seats: tuple[Occupant, ...]

    # Settled when the table is opened.
    clock: int = 0
    kind: str = CASUAL.kind
    commitment: str = ""
    event_label: str = ""
    event_url: str = ""

    event_tag: str = ""
    version: int = 0
    turn: int = 0
    status: Status = Status.WAITING
    host_id: int | None = None
    started_at: datetime | None = None
    ended_at: datetime | None = None
    reason: str = ""
    winner: int | None = None
    shufflers: tuple[int, ...] = ()
    resigning: tuple[int, ...] = ()
    rematch_id: str = ""
    spectators: bool = True
    handovers: tuple[Handover, ...] = ()
    due_at: datetime | None = None
    asks: tuple[Ask, ...] = ()
    assisted: bool = False  # a move was taken back
    rules_name: str = ""  # settled when the table is opened
    earlier_wins: tuple[int, ...] = ()
    last_hand: str = LastHand.NO.value
    cast: tuple[str, ...] = ()  # by seat, the names that the log gives the bots. Empty if it gives none

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def terms(self) -> Terms:
        return KINDS[self.kind]

    @property
    def names(self) -> tuple[str, ...]:
        return seat_names(self.seats, self.cast)

    @property
    def bot_names(self) -> tuple[str, ...]:
        """By seat, and never numbered. Empty where the seat is not a bot's own."""
        return _bot_names(self.seats, self.cast)

    @property
    def is_over(self) -> bool:
        return self.status not in LIVE

    @property
    def to_act(self) -> int | None:
        return self.game.to_act if self.status == Status.PLAYING else None

    @property
    def people_present(self) -> list[Person]:
        return [seat.person for seat in self.seats if seat.person and seat.is_present]

    @property
    def yet_to_shuffle(self) -> list[Person]:
        """The people whose randomness can still go into the deals."""
        if self.game.hand or self.is_over or self.terms.duplicate or self.terms.summons:
            return []
        return [person for person in self.people_present if person.id not in self.shufflers]

    @property
    def on_the_clock(self) -> bool:
        return bool(self.clock) and self.to_act is not None and self.seats[self.to_act].is_present

    @property
    def is_paused(self) -> bool:
        """Whether the bots are waiting for one of the people, who have all gone, to come back."""
        all_gone = any(seat.person for seat in self.seats) and not self.people_present
        return all_gone and not self.terms.plays_on

    @property
    def turn_at_deal(self) -> int:
        """An undo is a turn too, and so moves this later: never back to a turn of the hand before."""
        hand = self.game.hand
        if hand is None:
            return self.turn
        calls = sum(map(bool, (*hand.bids, *hand.said))) + (hand.thrown_in_by is not None)
        return self.turn - len(hand.discards) - calls - len(hand.passes) - len(hand.plays)

    def seat_of(self, player_id: int | None) -> int | None:
        for number, (person, _bot) in enumerate(self.seats):
            if person and person.id == player_id:
                return number
        return None

    def ask_of(self, player_id: int | None) -> Ask | None:
        return next((ask for ask in self.asks if ask.person.id == player_id), None)

    def answers_for(self, seat: int, player_id: int | None) -> bool:
        """The host decides who may have a guest's seat. For the host's own, anyone else at the table does."""
        if self.seat_of(player_id) in (None, seat):
            return False
        return player_id == self.host_id or self.seat_of(self.host_id) == seat

    def people_of(self, side: int) -> list[int]:
        """The side's seats that belong to people, whether they are present or not."""
        return [seat for seat in self.rules.seats_of(side) if self.seats[seat].person]

    def opponents_gone(self, side: int) -> bool:
        if self.terms.leaving is Leaving.GOES_ON or not any(bot for _person, bot in self.seats):
            return False
        others = [self.people_of(other) for other in range(self.rules.sides) if other != side]
        return all(seats and not any(self.seats[seat].is_present for seat in seats) for seats in others)


def apply(state: TableState, entry: MoveEntry, at: datetime) -> TableState:
    return replace(state, version=state.version + 1, **_changes(state, entry, at))


def _changes(state: TableState, entry: MoveEntry, at: datetime) -> dict[str, Any]:
    match entry:
        case MoveEntry(kind=Kind.ACTION, seat=int(seat)):
            action = parse_action(entry.text)
            return {"game": state.game.act(seat, action), "turn": state.turn + (action != LOOK)}
        case MoveEntry(kind=Kind.UNDO, data={"game": game}):
            return {"game": load_game(state.rules, game), "turn": state.turn + 1, "assisted": True}
        case MoveEntry(kind=Kind.DEAL):
            return {"game": state.game.deal(read_deal(state.rules, entry.data)), "resigning": (), "shufflers": ()}
        case MoveEntry(kind=Kind.SEAT, seat=int(seat)):
            seats = with_item(state.seats, seat, Occupant(entry.person, entry.text))
            cast = with_item(state.cast or ("",) * len(seats), seat, entry.data or "")
            left = {"handovers": _other_handovers(state, seat), "asks": _asks_left(state, entry)}
            return {"seats": seats, "cast": cast if any(cast) else (), **left}
        case MoveEntry(kind=Kind.ASK, seat=int(seat)):
            asked = (Ask(seat, entry.person),) if entry.person else ()
            return {"asks": tuple(ask for ask in state.asks if ask.seat != seat) + asked}
        case MoveEntry(kind=Kind.HANDOVER, seat=int(seat)):
            offered = (Handover(seat, entry.person.id if entry.person else None),) if entry.text == "open" else ()
            return {"handovers": _other_handovers(state, seat) + offered}
        case MoveEntry(kind=Kind.WATCH):
            return {"spectators": entry.text == "on"}
        case MoveEntry(kind=Kind.REMOVE | Kind.PASS_ON | Kind.END_LINK):
            return {}
        case MoveEntry(kind=Kind.HOST, person=Person(id=host_id)):
            return {"host_id": host_id}
        case MoveEntry(kind=Kind.ENTROPY, person=Person(id=player_id)):
            return {"shufflers": (*state.shufflers, player_id)}
        case MoveEntry(kind=Kind.START, data={"totals": totals, "bags": bags}):
            game = Game.new(state.rules, Standing(tuple(totals), tuple(bags)))
            return {"status": Status.PLAYING, "started_at": at, "game": game}
        case MoveEntry(kind=Kind.START):
            return {"status": Status.PLAYING, "started_at": at}
        case MoveEntry(kind=Kind.CLOCK):
            return {"due_at": at + timedelta(seconds=state.clock)}
        case MoveEntry(kind=Kind.TIME):
            return {"last_hand": entry.text}
        case MoveEntry(kind=Kind.RESIGN, seat=int(seat)):
            return {"resigning": (*state.resigning, seat)}
        case MoveEntry(kind=Kind.PLAY_ON, seat=int(seat)):
            side = state.rules.seats_of(state.rules.side_of(seat))
            return {"resigning": tuple(other for other in state.resigning if other not in side)}
        case MoveEntry(kind=Kind.END, data={"status": status, "winner": winner}):
            return {"status": Status(status), "winner": winner, "reason": entry.text, "ended_at": at, "asks": ()}
        case MoveEntry(kind=Kind.REMATCH):
            return {"rematch_id": entry.text}
        case MoveEntry(kind=Kind.TALLY):
            return {"earlier_wins": tuple(entry.data)}
        case MoveEntry(kind=Kind.EVENT):
            return {"event_tag": entry.text}
    raise ValueError(f"Table {state.id} has a log entry that makes no sense: {entry}")


def _other_handovers(state: TableState, seat: int) -> tuple[Handover, ...]:
    return tuple(handover for handover in state.handovers if handover.seat != seat)


def _asks_left(state: TableState, seating: MoveEntry) -> tuple[Ask, ...]:
    """A request ends when its maker sits down or its seat changes, unless a bot is only stepping in for the guest."""
    if seating.person and seating.text and state.seat_of(seating.person.id) == seating.seat:
        return state.asks
    own = state.ask_of(seating.person.id) if seating.person else None
    return tuple(ask for ask in state.asks if ask.seat != seating.seat and ask != own)


def _bot_names(seats: tuple[Occupant, ...], cast: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(
        (cast[number] if cast else "") or BY_SEAT[number] if bot and not person else ""
        for number, (person, bot) in enumerate(seats)
    )


@lru_cache(maxsize=4096)
def seat_names(seats: tuple[Occupant, ...], cast: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Guests can share a name, with each other or with a bot, so a repeated one is numbered."""
    names: list[str] = []
    for seat, bot_name in zip(seats, _bot_names(seats, cast), strict=True):
        name = plain = seat.person.name if seat.person else bot_name
        suffix = 1
        while name and name.casefold() in map(str.casefold, names):
            suffix += 1
            name = f"{plain} {suffix}"
        names.append(name)
    return tuple(names)
