"""One game, as it is shown in a bracket or a list."""

from collections.abc import Sequence

from django.urls import reverse

from games.live.fragments import Fragment, fragment, gettext as _
from games.tables.board.scores import with_minus_sign
from leagues.pairing.states import State
from leagues.tournaments.live.clock import Countdown, countdown
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import Game, Outcome


@fragment("tournaments/live/side.html", blanks=("name", "entries", "seed", "points"))
class Side(Fragment):
    name: str
    entries: str = ""  # their ids, by which a page picks out its viewer's own
    seed: str = ""
    points: str = ""
    result: str = ""  # "won", "lost", "tied", or "unknown" for a line that nobody stands on


@fragment("tournaments/live/tie.html", blanks=(*PART, "sides", "label", "note", "url"))
class Tie(Part):
    state: str  # "due", "live", "seated" (in a hall), "played" (it has a replay), "settled", "bye" or "empty"
    sides: tuple[Side, ...] = ()
    label: str = ""
    note: Countdown | str = ""
    url: str = ""


def side(reading: Reading, entries: Sequence[int], points: str = "", result: str = "") -> Side:
    seed = str(reading.entries[entries[0]].seed) if reading.tournament.is_knockout else ""
    return Side(reading.name_of(entries), " ".join(map(str, entries)), seed, points, result)


def tie(reading: Reading, game: Game, id_: str, label: str = "") -> Tie:
    if game.outcome == Outcome.BYE:
        (resting,) = game.sides
        return Tie(id_, "bye", tuple(side(reading, [entry]) for entry in resting), label, _("Bye"))
    points = [with_minus_sign(total) for total in _points(reading, game)] or ["", ""]
    sides = tuple(side(reading, entries, points[at], _result(game, at)) for at, entries in enumerate(game.sides))
    if game.state == State.IN_PLAY:
        left = countdown(reading, game.deadline, _("last hand")) if game.deadline else ""
        return Tie(id_, "live", sides, label, left, reverse("table", args=[game.table_id]))
    if game.state != State.FINAL:
        note = " · ".join(filter(None, [table_of(game), unconfirmed(game)]))
        return Tie(id_, "seated" if game.table_number else "due", sides, label, note)
    if game.outcome != Outcome.PLAYED:
        note = game.get_outcome_display()
    else:
        note = _("Played at table %(number)d") % {"number": game.table_number} if game.table_number else ""
    if game.table_id:
        return Tie(id_, "played", sides, label, note, reverse("replay", args=[game.table_id]))
    return Tie(id_, "settled", sides, label, note)


def table_of(game: Game) -> str:
    """Of a hall's game that is not over."""
    return _("Table %(number)d") % {"number": game.table_number} if game.table_number else _("Waiting for a table")


def unconfirmed(game: Game) -> str:
    """What has become of a score that one side has sent from its sheet."""
    if game.state == State.DISPUTED:
        return _("Score disputed")
    return _("Score awaits confirmation") if game.state == State.REPORTED else ""


def element_id(prefix: str, key: str) -> str:
    """htmx finds an element by a selector, where a dot would begin a class."""
    return f"{prefix}-{key.replace('.', '-')}"


def _points(reading: Reading, game: Game) -> Sequence[int]:
    points: Sequence[int] = game.report["points"] if game.report and game.state == State.REPORTED else game.points
    return reading.scores.get(game.table_id or "", points)


def _result(game: Game, at: int) -> str:
    if game.state != State.FINAL or game.outcome == Outcome.VOID:
        return ""
    if game.winner is None and not game.absent:
        return "tied"
    return "won" if game.winner == at else "lost"
