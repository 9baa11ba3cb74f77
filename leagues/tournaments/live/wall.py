"""What a hall's wall shows. static/js/wall.js pages through whatever does not fit."""

from collections.abc import Iterator
from dataclasses import replace

from games.live.fragments import fragment
from leagues.tournaments.live.board import entry_list, podium, standings
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.clock import Countdown, clock, plays_to, room_deadline, table_clock
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import Tie, unconfirmed
from leagues.tournaments.models import Game, Status

_NEXT = 4  # games. Those who are further back find their place in line on their phones
_STAGES = 3  # of a bracket, side by side


@fragment("tournaments/hall/room/list.html", blanks=PART)
class Listed(Part):
    pass


@fragment("tournaments/hall/room/table.html", blanks=(*PART, "number", "one", "other", "note", "clock"))
class AtTable(Part):
    number: int
    one: str
    other: str
    note: str
    clock: Countdown | str  # unless it is the room's


@fragment("tournaments/hall/room/next.html", blanks=(*PART, "one", "other"))
class UpNext(Part):
    one: str
    other: str


@fragment("tournaments/hall/room/resting.html", blanks=(*PART, "name"))
class Resting(Part):
    name: str


def wall(reading: Reading, bracket: Bracket | None) -> list[Part]:
    up_next = (UpNext(f"next-{game.pk}", *_names(reading, game)) for game in reading.in_line[:_NEXT])
    resting = reading.resting if reading.tournament.status == Status.RUNNING else ()
    byes = (Resting(f"bye-{pk}", reading.names[pk]) for pk in reading.event.seeds if pk in resting)
    return [
        clock(reading),
        podium(reading),
        Listed("tables", inside=tuple(_tables(reading))),
        Listed("next", inside=tuple(up_next)),
        Listed("byes", inside=tuple(byes)),
        Part("progress", inside=tuple(_progress(reading, bracket))),
    ]


def _names(reading: Reading, game: Game) -> tuple[str, str]:
    one, other = map(reading.name_of, game.sides)
    return one, other


def _tables(reading: Reading) -> Iterator[AtTable]:
    shared = room_deadline(reading)
    for game in reading.at_tables:
        number, own_clock = game.table_number or 0, "" if plays_to(game, shared) else table_clock(reading, game)
        yield AtTable(f"table-{number}", number, *_names(reading, game), unconfirmed(game), own_clock)


def _progress(reading: Reading, bracket: Bracket | None) -> Iterator[Part]:
    if not reading.event.seeds:
        yield entry_list(reading)
    elif bracket is None:
        yield standings(reading)
    elif reading.tournament.status != Status.FINISHED:
        for section in bracket.sections():
            in_hand = [at for at, stage in enumerate(section.inside) if any(map(_is_in_hand, stage.inside))]
            if in_hand:
                first = max(0, min(in_hand[0], len(section.inside) - _STAGES))
                yield replace(section, inside=section.inside[first : max(first + _STAGES, in_hand[-1] + 1)])


def _is_in_hand(tie: Part) -> bool:
    """Whether someone is playing it, or waiting in it."""
    return isinstance(tie, Tie) and tie.state in ("due", "seated") and any(side.entries for side in tie.sides)
