"""Watching the games in play: those that have ended, those whose time is up, and those that someone has left."""

from collections import defaultdict
from datetime import timedelta
from functools import partial

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.tables.automatic import play_out_the_hand
from games.tables.models import LIVE, By, LastHand, Status, Table
from games.tables.play.ending import call_time
from games.tables.seats.absences import gone_since
from games.tables.seats.leaving import hand_to_bot
from games.tables.storage.store import Draft, change, states_of
from leagues.pairing.events import Format
from leagues.pairing.states import State
from leagues.tournaments.changes import log, tell
from leagues.tournaments.models import Absence, Entry, EntryStatus, Game, Outcome, Tournament
from leagues.tournaments.queries import with_names
from leagues.tournaments.running.games import settle

OVERTIME = timedelta(minutes=10)  # for the last hand, after which bots finish it


def in_play(tournament: Tournament) -> QuerySet[Game]:
    return tournament.games.filter(state=State.IN_PLAY)


def collect_results(tournament: Tournament) -> None:
    games = {game.table_id: game for game in in_play(tournament).exclude(table__status__in=LIVE)}
    for table in states_of(Table.objects.filter(pk__in=games)) if games else ():
        game = games[table.id]
        game.ended_at = table.ended_at
        if tournament.closes and table.ended_at and table.ended_at > tournament.closes + tournament.lost:
            settle(game, Outcome.VOID)
        elif table.status == Status.ABORTED:
            settle(game, Outcome.FORFEIT, absent=game.meeting.entries)
        else:
            settle(game, Outcome.PLAYED, table.winner, table.game.standing.totals)
        gone = [person.id for person, bot in table.seats if person and bot]
        if gone and tournament.format == Format.ARENA:  # or bots would earn their points all night
            _sit_out(tournament, gone)


def mind_deadlines(tournament: Tournament) -> None:
    """Call time where it is up, and take the call back where more has been given."""
    now, when_up = tournament.own_time(), LastHand.UNLESS_LEVEL if tournament.is_knockout else LastHand.YES
    for table_id, deadline, called in in_play(tournament).values_list("table", "deadline", "table__last_hand"):
        if deadline and (due := when_up if deadline <= now else LastHand.NO) != called:
            call_time(table_id, due)
        elif deadline and deadline + OVERTIME <= now:
            play_out_the_hand(table_id)


def mind_absences(tournament: Tournament) -> None:
    """After an outage or a pause, everyone has the whole grace again."""
    cutoff = timezone.now() - timedelta(seconds=settings.GRACE_SECONDS)
    if tournament.steady_since > cutoff:
        return
    seats = gone_since(cutoff).filter(table__in=in_play(tournament).values("table"), table__started_at__lt=cutoff)
    if tournament.absence == Absence.BOT:
        for table_id, number in seats.filter(bot="").values_list("table", "number"):
            change(table_id, partial(_hold_seat, seat=number))
        return
    gone: dict[str | None, list[int]] = defaultdict(list)
    for table_id, player_id in seats.values_list("table", "player"):
        gone[table_id].append(player_id)
    for game in in_play(tournament).filter(table__in=gone) if gone else ():
        _forfeit(tournament, game, gone[game.table_id])


def _hold_seat(draft: Draft, seat: int) -> None:
    if not draft.state.is_over and draft.state.seats[seat].is_present:
        hand_to_bot(draft, seat, By.CLOCK)


def _entries_with(tournament: Tournament, player_ids: list[int]) -> list[Entry]:
    return list(with_names(tournament.entries.filter(entrants__player__in=player_ids).distinct()))


def _forfeit(tournament: Tournament, game: Game, player_ids: list[int]) -> None:
    entries = [entry for entry in _entries_with(tournament, player_ids) if entry.pk in game.meeting.entries]
    if not entries:
        return
    settle(game, Outcome.FORFEIT, absent=[entry.pk for entry in entries])
    for entry in entries:
        text = _("%(name)s forfeited a game, as a player was absent.") % {"name": entry.marked}
        log(None, tournament, text)
        tell(entry.players, tournament, text)
    if not tournament.is_knockout:  # or every round would wait for them
        _sit_out(tournament, player_ids)


def _sit_out(tournament: Tournament, player_ids: list[int]) -> None:
    for entry in _entries_with(tournament, player_ids):
        if Entry.objects.filter(pk=entry.pk, status=EntryStatus.PLAYING).update(status=EntryStatus.WITHDRAWN):
            text = _("You are sitting out, as a player was absent. Press Rejoin to be paired again.")
            tell(entry.players, tournament, text)
