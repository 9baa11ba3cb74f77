"""Where each of a hall's entries should be. Every phone is sent them all, and static/js/finder.js shows its own."""

from django.contrib.humanize.templatetags.humanize import ordinal

from games.live.fragments import fragment, gettext as _
from games.players.names import name_key
from leagues.pairing.events import places_so_far
from leagues.pairing.states import State
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.clock import Countdown, table_clock
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.live.ties import table_of
from leagues.tournaments.live.you import next_in, next_round
from leagues.tournaments.models import Entry, EntryStatus, Game, Status


@fragment("tournaments/hall/room/finder.html", blanks=PART)
class Finder(Part):
    pass


@fragment(
    "tournaments/hall/room/whereabouts.html", blanks=(*PART, "entry", "name", "people", "headline", "detail", "clock")
)
class Whereabouts(Part):
    entry: int
    name: str
    people: str
    headline: str
    detail: str
    clock: Countdown | str


def finder(reading: Reading, bracket: Bracket | None) -> Finder:
    placed = places_so_far(reading.event) if bracket else {}
    rows = []
    for pk in sorted(reading.entries, key=lambda pk: name_key(reading.names[pk])):
        game = reading.game_in_play.get(pk)
        words = _in_a_game(reading, pk, game) if game else _idle(reading, bracket, reading.entries[pk], placed.get(pk))
        clock = table_clock(reading, game) if game else ""
        rows.append(Whereabouts(f"find-{pk}", pk, reading.names[pk], reading.people_of(pk), *words, clock))
    return Finder("finder", inside=tuple(rows))


def _in_a_game(reading: Reading, entry: int, game: Game) -> tuple[str, str]:
    ours, theirs = game.sides if entry in game.sides[0] else game.sides[::-1]
    names = {"partner": reading.name_of([pk for pk in ours if pk != entry]), "theirs": reading.name_of(theirs)}
    sentences = [(_("With %(partner)s, against %(theirs)s.") if names["partner"] else _("Against %(theirs)s.")) % names]
    if game.state == State.REPORTED:
        sentences.append(_("The score that was sent awaits confirmation."))
    elif game.state == State.DISPUTED:
        sentences.append(_("The score is disputed. See the director."))
    if game.table_number:
        return table_of(game), " ".join(sentences)
    place = ordinal(1 + reading.in_line.index(game))
    return _("You are %(nth)s in line for a table") % {"nth": place}, " ".join(sentences)


def _idle(reading: Reading, bracket: Bracket | None, entry: Entry, knocked_out_in: int | None) -> tuple[str, str]:
    tournament = reading.tournament
    if tournament.status == Status.CANCELLED:
        return _("This tournament was canceled"), ""
    if entry.place == 1:
        return _("You won the tournament!"), ""
    if place := entry.place or knocked_out_in:
        text = _("You placed %(nth)s of %(entries)d") if entry.place else _("Out: you placed %(nth)s of %(entries)d")
        return text % {"nth": ordinal(place), "entries": len(reading.event.seeds)}, _("Thank you for playing.")
    if entry.status in (EntryStatus.WITHDRAWN, EntryStatus.REMOVED):
        return _("Marked a no-show"), _("If you are here, see the director.")
    if len(entry.entrants.all()) < tournament.entry_size:
        return _("You are entered"), _("You will be given a partner.")
    if entry.status == EntryStatus.ENTERED:
        return _("You are entered"), _("Your table will be shown here after the draw.")
    is_last_round = tournament.round_count and reading.round >= tournament.round_count
    if is_last_round or tournament.has_closed:
        return _("You have no more games"), _("Stay to see where you place.")
    headline = _("You have a bye") if entry.pk in reading.resting else _("Waiting for your next game")
    return headline, next_in(bracket, entry) if bracket else next_round(reading)
