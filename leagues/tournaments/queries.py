"""Reading a tournament, in a fixed number of queries."""

from collections.abc import Iterable, Mapping

from django.db.models import Prefetch, QuerySet

from games.players.accounts.blocks import blocked_pairs
from games.players.models import Player
from leagues.pairing.events import Event, Format
from leagues.pairing.states import State
from leagues.seasons.models import LogEntry
from leagues.tournaments.models import Entrant, Entry, EntryStatus, Game, Outcome, Tournament


def with_names(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    return entries.prefetch_related(Prefetch("entrants", Entrant.objects.select_related("player", "replaced")))


def entries_of(tournament: Tournament) -> dict[int, Entry]:
    return {entry.pk: entry for entry in with_names(tournament.entries.all())}


def entrant_of(tournament: Tournament, player: Player | None) -> Entrant | None:
    return tournament.entrants.select_related("entry").filter(player=player).first() if player else None


def people_in(tournament: Tournament) -> QuerySet[Player]:
    return Player.objects.filter(tournament_places__tournament=tournament)


def blocks_between(entries: Mapping[int, Entry]) -> set[frozenset[int]]:
    """The pairs of entries in which someone in one has blocked someone in the other."""
    entry_of = {player.pk: pk for pk, entry in entries.items() for player in entry.players}
    return {frozenset(entry_of[player_id] for player_id in pair) for pair in blocked_pairs(entry_of)}


def unfinished(tournament: Tournament) -> QuerySet[Game]:
    return tournament.games.exclude(state=State.FINAL)


def event_of(tournament: Tournament) -> Event:
    return event_from(tournament, tournament.entries.all(), tournament.games.all())


def event_from(tournament: Tournament, entries: Iterable[Entry], games: Iterable[Game]) -> Event:
    drawn = sorted((entry for entry in entries if entry.seed), key=lambda entry: entry.seed or 0)
    return Event(
        format=Format(tournament.format),
        seeds=tuple(entry.pk for entry in drawn),
        meetings=tuple(game.meeting for game in games if game.outcome != Outcome.VOID),
        out=frozenset(entry.pk for entry in drawn if entry.status != EntryStatus.PLAYING),
        removed=frozenset(entry.pk for entry in drawn if entry.status == EntryStatus.REMOVED),
        rounds=tournament.round_count,
        third_place=tournament.third_place,
    )


def log_of(tournament: Tournament) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(url=tournament.get_absolute_url()).select_related("actor")
