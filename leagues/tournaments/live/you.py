"""Where one viewer stands, and the one thing for them to do next."""

from dataclasses import replace
from typing import NamedTuple

from django.urls import reverse

from games.live.fragments import fragment, gettext as _
from games.players.models import Player
from leagues.pairing.events import Format
from leagues.pairing.matching import NOBODY
from leagues.tournaments.access import hosts
from leagues.tournaments.entering import why_barred
from leagues.tournaments.live.bracket import Bracket
from leagues.tournaments.live.parts import PART, Part
from leagues.tournaments.live.reading import Reading
from leagues.tournaments.models import Entrant, Entry, EntryStatus, Status, Tournament


class Viewer(NamedTuple):
    """What is asked about someone once, when their page or socket opens."""

    id: int | None
    barred: str | None
    is_host: bool

    @classmethod
    def of(cls, player: Player | None, tournament: Tournament) -> "Viewer":
        return cls(player.pk if player else None, why_barred(tournament, player), hosts(player, tournament))


@fragment("tournaments/live/you.html", blanks=(*PART, "headline", "detail", "entry", "url"))
class You(Part):
    headline: str = ""
    detail: str = ""
    step: str = ""  # "enter", "invite", "check-in", "table" or "rejoin"
    url: str = ""  # of their table
    is_summoned: bool = False  # they have yet to be seen at it
    entry: str = ""
    may_withdraw: bool = False
    may_speak: bool = False
    is_shown: bool = True
    is_alone: bool = False


def _you(headline: str, detail: str = "", step: str = "", may_withdraw: bool = False) -> You:
    return You("you", headline, detail, step, may_withdraw=may_withdraw)


def you(reading: Reading, bracket: Bracket | None, viewer: Viewer) -> You:
    entrant = reading.entrants.get(viewer.id) if viewer.id else None
    if entrant is None:
        return replace(_outsider(reading, viewer), may_speak=viewer.is_host or bool(viewer.id and not viewer.barred))
    entry = reading.entries[entrant.entry_id]
    may_speak = viewer.is_host or entry.status != EntryStatus.REMOVED
    return replace(_entrant(reading, bracket, entry, entrant), entry=str(entry.pk), may_speak=may_speak)


def _outsider(reading: Reading, viewer: Viewer) -> You:
    tournament = reading.tournament
    if tournament.status == Status.CANCELLED:
        return _you(_("This tournament was canceled"))
    if tournament.status == Status.FINISHED:
        return You("you", is_shown=False)
    if reason := reading.closed or viewer.barred:
        return _you(_("You are watching"), reason)
    if tournament.status == Status.RUNNING:
        return _you(_("You can still join"), _("It has started, but it takes late entries."), "enter")
    if tournament.entry_size == 1:
        return _you(_("Play in this tournament"), _("You get a new partner each round."), "enter")
    return _you(_("Play in this tournament"), _("Bring a partner, or enter alone and be given one."), "enter")


def _entrant(reading: Reading, bracket: Bracket | None, entry: Entry, entrant: Entrant) -> You:
    tournament = reading.tournament
    if tournament.status == Status.CANCELLED:
        return _you(_("This tournament was canceled"))
    if entry.status == EntryStatus.REMOVED:
        return _you(_("The host has removed you from this tournament"))
    if not tournament.is_live:
        counts = {"place": entry.place or 0, "entries": len(reading.event.seeds)}
        headline = _("You won the tournament!") if entry.place == 1 else _("You placed %(place)d of %(entries)d")
        return _you(headline % counts)
    if entry.status == EntryStatus.ENTERED:
        return _undrawn(tournament, entry, entrant)
    if bracket and entry.pk not in bracket.event.to_play:
        return _you(_("You have no more games"), _("Stay to watch the rest, and see where you place."))
    if not entrant.checked_in:
        return _you(_("The host has given you a place"), _("A bot plays it until you check in."), "check-in")
    if entry.status == EntryStatus.WITHDRAWN:
        return _you(_("You are sitting out"), _("Rejoin to be given games again."), "rejoin")
    if game := reading.game_in_play.get(entry.pk):
        if entrant.player_id not in reading.seats:
            return _you(
                _("Between hands"), _("You will be taken to your seat when there is one for you."), may_withdraw=True
            )
        table_id, seen_at = reading.seats[entrant.player_id]
        ours, theirs = game.sides if entry.pk in game.sides[0] else game.sides[::-1]
        sides = {"ours": reading.name_of(ours), "theirs": reading.name_of(theirs)}
        playing = _you(_("Your game is on"), _("%(ours)s against %(theirs)s.") % sides, "table", may_withdraw=True)
        return replace(playing, url=reverse("table", args=[table_id]), is_summoned=seen_at is None)
    if tournament.round_count and reading.round >= tournament.round_count:
        return _you(_("You have no more games"), _("Stay to watch the rest, and see where you place."))
    detail = next_in(bracket, entry) if bracket else next_round(reading)
    if not bracket and entry.pk in reading.resting:
        detail = _("You have a bye this round.")
    then = _("The host has paused the tournament.") if tournament.is_paused else _("You will be taken to your seat.")
    if tournament.is_held and not tournament.resumes_at:
        then = _("New games wait for the site's maintenance.")
    return _you(_("Your next game"), f"{detail} {then}", may_withdraw=True)


def _undrawn(tournament: Tournament, entry: Entry, entrant: Entrant) -> You:
    partner = next((other for other in entry.entrants.all() if other != entrant), None)
    if tournament.is_checking_in and not entrant.checked_in:
        return _you(_("Check in now"), _("Whoever has not checked in at the start is left out."), "check-in", True)
    if entry.invitation:
        return _you(_("Invite your partner"), _("Send them this link. Their place is held for them."), "invite", True)
    sentences = []
    if partner:
        is_late = tournament.is_checking_in and not partner.checked_in
        text = _("Your partner, %(name)s, has yet to check in.") if is_late else _("Your partner is %(name)s.")
        sentences.append(text % {"name": partner.name})
    elif tournament.entry_size == 2:
        sentences.append(_("You will be given a partner."))
    if entrant.checked_in:
        sentences.append(_("Keep this page open, and it will take you to your seat."))
    else:
        sentences.append(_("Come back to check in during the 15 minutes before the start."))
    headline = _("You are checked in") if entrant.checked_in else _("You are entered")
    entered = _you(headline, " ".join(sentences), may_withdraw=True)
    return replace(entered, is_alone=not partner and tournament.entry_size == 2)


def next_in(bracket: Bracket, entry: Entry) -> str:
    slot, names = bracket.event.to_play[entry.pk], bracket.reading.names
    entries = bracket.event.filled[slot.key].entries
    if None in entries and any(source.pool for source in slot.sources):
        return _("Your opponent will be known when this round's other games are over.")
    other = 1 - entries.index(entry.pk)
    if (opponent := entries[other]) and opponent != NOBODY:
        return _("You play %(name)s.") % {"name": names[opponent]}
    source = slot.sources[other]
    feeder = bracket.event.filled[source.key]
    if not feeder.is_a_game:
        text = (
            _("You play the winner of game %(number)d.") if source.won else _("You play the loser of game %(number)d.")
        )
        return text % {"number": bracket.numbers[source.key]}
    one, two = (names[pk] for pk in feeder.entries if pk)
    if source.won:
        return _("You play the winner of %(one)s against %(two)s.") % {"one": one, "two": two}
    return _("You play the loser of %(one)s against %(two)s.") % {"one": one, "two": two}


def next_round(reading: Reading) -> str:
    if reading.event.format is Format.ARENA:
        return _("You are paired as soon as an opponent is free.")
    return _("The next round starts when every game in this one is over.")
