"""What everyone is shown alike: the entries, the bracket or the standings, the games, and the podium."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from games.live.fragments import fragment, gettext as _
from games.tables.board.scores import with_sign
from leagues.pairing.arena import STREAK
from leagues.pairing.events import Format
from leagues.pairing.showings import Mark
from leagues.pairing.tie_breaks import EntryResults
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.parts import PART, Part, Section
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import element_id, table_of, tie
from leagues.tournaments.models import Entry, EntryStatus, Status

MOST_GAMES = 128  # outside a bracket. A round robin can have 8,128, and the rest have a page of their own
_TABLES_TO_WATCH = 6


@fragment("tournaments/live/entry.html", blanks=(*PART, "entry", "name", "people", "note"))
class EntryRow(Part):
    entry: int
    name: str
    people: str
    note: str
    is_ready: bool


@fragment("tournaments/live/place.html", blanks=(*PART, "name", "people"))
class Place(Part):
    place: int
    name: str
    people: str


@fragment("tournaments/live/standings.html", blanks=PART)
class Standings(Part):
    is_sent_whole = True  # a browser drops the tags of a row that comes without its table

    is_arena: bool


@fragment(
    "tournaments/live/line.html", blanks=(*PART, "entry", "place", "name", "note", "record", "difference", "points")
)
class Line(Part):
    entry: int
    place: int
    name: str
    note: str
    record: str
    difference: str
    points: str


@fragment("tournaments/live/round.html", blanks=(*PART, "title"))
class Round(Part):
    title: str
    is_open: bool


def board(reading: Reading, bracket: Bracket | None) -> Part:
    is_drawn = bool(reading.event.seeds)
    parts: list[Part] = [*_tables_to_watch(reading)]
    if bracket:
        parts += bracket.sections()
    elif is_drawn:
        parts += [standings(reading), _rounds(reading)]
    if bracket or not is_drawn or any(entry.status == EntryStatus.ENTERED for entry in reading.entries.values()):
        parts.append(entry_list(reading))
    return Part("progress", inside=tuple(parts))


def podium(reading: Reading) -> Part:
    placed = sorted((entry.place, pk) for pk, entry in reading.entries.items() if entry.place and entry.place <= 3)
    places = tuple(Place(f"place-{pk}", place, reading.names[pk], reading.people_of(pk)) for place, pk in placed)
    return Part("ending", inside=(Section("podium", _("Podium"), "podium", inside=places),) if places else ())


def entry_list(reading: Reading) -> Section:
    tournament = reading.tournament
    entries = [entry for entry in reading.entries.values() if entry.seed or entry.status == EntryStatus.ENTERED]
    entries.sort(key=lambda entry: (entry.seed is None, entry.seed))
    counts = {"count": sum(len(entry.entrants.all()) for entry in entries), "most": 2 * tournament.size}
    counted = _("Players: %(count)d") if tournament.is_in_a_hall else _("Players: %(count)d of %(most)d")
    title = counted % counts if tournament.status == Status.OPEN else _("Players")
    return Section("entries", title, "entries", inside=tuple(_entry_row(reading, entry) for entry in entries))


def _absence(reading: Reading, entry: Entry) -> str:
    is_a_no_show = reading.tournament.is_in_a_hall and entry.status == EntryStatus.WITHDRAWN
    return _("No-show") if is_a_no_show else entry.get_status_display()


def _entry_row(reading: Reading, entry: Entry) -> EntryRow:
    tournament, entrants, note, is_ready = reading.tournament, entry.entrants.all(), "", False
    if entry.status in (EntryStatus.WITHDRAWN, EntryStatus.REMOVED):
        note = _absence(reading, entry)
    elif entry.seed:
        note = _("Seed %(seed)d") % {"seed": entry.seed}
    elif entry.invitation:
        note = _("Partner invited")
    elif tournament.is_checking_in and not all(entrant.checked_in for entrant in entrants):
        note = _("Not checked in")
    elif len(entrants) < tournament.entry_size:
        note = _("To be given a partner")
    elif is_ready := tournament.is_checking_in:
        note = _("Checked in")
    return EntryRow(f"entry-{entry.pk}", entry.pk, reading.names[entry.pk], reading.people_of(entry.pk), note, is_ready)


def _tables_to_watch(reading: Reading) -> Iterator[Section]:
    """Those of the best seeds. Every other is in its place below."""
    seeds = {entry: seed for seed, entry in enumerate(reading.event.seeds)}
    games = sorted(reading.in_play, key=lambda game: min(seeds[side[0]] for side in game.sides))[:_TABLES_TO_WATCH]
    if games:
        ties = tuple(tie(reading, game, element_id("watch", game.key)) for game in games)
        yield Section("watch", _("Tables to watch"), "ties", inside=ties)


def standings(reading: Reading) -> Standings:
    lines = tuple(_line(reading, place, results) for place, results in enumerate(reading.event.standings, 1))
    return Standings("standings", reading.event.format is Format.ARENA, inside=lines)


def _line(reading: Reading, place: int, results: EntryResults) -> Line:
    entry, is_arena = reading.entries[results.entry], reading.event.format is Format.ARENA
    notes = [reading.people_of(entry.pk)]
    if entry.status != EntryStatus.PLAYING:
        notes.append(_absence(reading, entry))
    elif reading.tournament.is_in_a_hall and (game := reading.game_in_play.get(entry.pk)):
        notes.append(table_of(game))
    streak = len(list(takewhile(lambda showing: showing.mark is Mark.WIN, reversed(results.showings))))
    if is_arena and streak >= STREAK:
        notes.append(_("%(streak)d wins in a row") % {"streak": streak})
    wins, losses, ties = map(results.count, (Mark.WIN, Mark.LOSS, Mark.DRAW))
    return Line(
        f"line-{place}",
        entry.pk,
        place,
        reading.names[entry.pk],
        " · ".join(filter(None, notes)),
        "\N{EN DASH}".join(map(str, (wins, losses, ties) if ties else (wins, losses))),
        with_sign(results.difference),
        f"{results.arena_points if is_arena else results.score:g}",
    )


def _rounds(reading: Reading) -> Section:
    """The newest first."""
    games = reading.games[-MOST_GAMES:]
    if reading.event.format is Format.ARENA:
        ties = tuple(tie(reading, game, element_id("game", game.key)) for game in reversed(games))
        return Section("games", _("Games"), "ties", inside=ties)
    rounds = [
        Round(
            f"round-{number}",
            _("Round %(round)d") % {"round": number},
            number == reading.round,
            inside=tuple(tie(reading, game, element_id("game", game.key)) for game in of_round),
        )
        for number, of_round in groupby(games, lambda game: game.round)
    ]
    is_cut = len(games) < len(reading.games)
    return Section("games", _("Games"), inside=tuple(reversed(rounds[is_cut:])))
