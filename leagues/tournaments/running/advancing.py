"""Moving a tournament on. It does whatever the database says is due, so it can be asked at any time and twice."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.players.models import Player
from games.tables.models import LIVE as LIVE_TABLES
from games.tables.timing.uptime import is_down
from leagues.pairing.events import Event, Format, Meeting, arena_games, next_meetings, places
from leagues.pairing.states import State
from leagues.tournaments.changes import TICK, keep_time, log, tell
from leagues.tournaments.models import CHECK_IN, LIVE, Entry, EntryStatus, Game, Outcome, Status, Tournament
from leagues.tournaments.queries import blocks_between, entries_of, event_of, people_in, unfinished
from leagues.tournaments.running import field, holding, minding, tables
from leagues.tournaments.running.games import begin_games, settle
from leagues.tournaments.setup import rounds_for, schedule_next

POSTPONEMENT, MOST_POSTPONEMENTS = timedelta(minutes=5), 4
LONGEST_PAUSE = timedelta(hours=1)
_ARENA_PATIENCE = 30  # seconds that two who have just met wait for someone else, at a pace of 1


def due() -> list[str]:
    ended = Game.objects.filter(state=State.IN_PLAY).exclude(table__status__in=LIVE_TABLES).values("tournament")
    found = Tournament.objects.filter(Q(due_at__lte=timezone.now()) | Q(pk__in=ended))
    return list(found.order_by("due_at").values_list("pk", flat=True))


@transaction.atomic
def advance(tournament_id: str) -> None:
    """It does not wait for the lock, which would keep a worker from the bots. The sweep will ask again."""
    unlocked = Tournament.objects.select_for_update(skip_locked=True, no_key=True)
    tournament = unlocked.filter(pk=tournament_id, status__in=LIVE).first()
    if tournament is None or is_down():
        return
    keep_time(tournament)
    if not tournament.is_in_a_hall:  # whose director says when it starts, and how long lunch is
        _go_by_the_clock(tournament)
    play_on(tournament)
    _set_due(tournament)
    tournament.save()


def play_on(tournament: Tournament) -> None:
    if tournament.status != Status.RUNNING:
        return
    minding.collect_results(tournament)
    if tournament.is_paused:
        return
    minding.mind_absences(tournament)
    minding.mind_deadlines(tournament)
    minding.collect_results(tournament)  # calling time between hands has ended the game
    field.admit_late_entries(tournament)
    has_closed = tournament.has_closed
    if tournament.closes is None:
        while meetings := next_meetings(event_of(tournament)):
            if tournament.is_held:
                return
            begin_games(tournament, meetings)
    elif has_closed:
        for game in unfinished(tournament).filter(table_number=None):  # only a hall knows which of its own were done
            settle(game, Outcome.VOID)
    elif not tournament.is_held and (meetings := _arena_games(tournament)):
        begin_games(tournament, meetings)
    if tournament.is_in_a_hall:
        tables.give_tables(tournament)
    if (tournament.closes is None or has_closed) and not unfinished(tournament).exists():
        _finish(tournament)


def begin(tournament: Tournament) -> None:
    field.settle_field(tournament)
    entries = tournament.entries.exclude(seed=None).count()
    if entries * tournament.entry_size < 4:  # blocks can leave too few partners
        call_off(tournament, _("It was canceled, as too few came."))
        return
    tournament.status, tournament.started_at = Status.RUNNING, timezone.now()
    if tournament.format in (Format.SWISS, Format.MIXER):
        tournament.round_count = rounds_for(tournament.format, entries * tournament.entry_size // 2, tournament.rounds)
    if tournament.format == Format.ARENA:
        tournament.closes = tournament.own_time() + timedelta(minutes=tournament.minutes)
    log(None, tournament, _("The draw was made."))
    schedule_next(tournament)


def call_off(tournament: Tournament, why: str, actor: Player | None = None, reason: str = "") -> None:
    for game in unfinished(tournament):
        settle(game, Outcome.VOID)
    tournament.status, tournament.ended_at, tournament.paused_at = Status.CANCELLED, timezone.now(), None
    log(actor, tournament, why, reason)
    tell(people_in(tournament), tournament, f"{why} {reason}".strip())
    schedule_next(tournament)


def give_places(tournament: Tournament, event: Event) -> None:
    """Also after a correction, when only a new champion is announced."""
    entries, final = entries_of(tournament), places(event)
    former = next((entry for entry in entries.values() if entry.place == 1), None)
    for pk, entry in entries.items():
        entry.place = final.get(pk)
    Entry.objects.bulk_update(entries.values(), ["place"])
    champion = next(entry for entry in entries.values() if entry.place == 1)
    if champion != former:
        text = _("%(name)s won the tournament.") % {"name": champion.marked}
        log(None, tournament, text)
        tell(people_in(tournament), tournament, text)


def _go_by_the_clock(tournament: Tournament) -> None:
    if tournament.paused_at and timezone.now() - tournament.paused_at >= LONGEST_PAUSE:
        tournament.paused_at = None
        log(None, tournament, _("Resumed the tournament, after an hour's pause."))
    holding.mind_maintenance(tournament)
    if tournament.status == Status.OPEN:
        _gather(tournament)


def _gather(tournament: Tournament) -> None:
    if tournament.is_checking_in and not tournament.check_in_called:
        tournament.check_in_called = True
        awaited = people_in(tournament).filter(pk__in=tournament.entrants.filter(checked_in=False).values("player"))
        tell(awaited, tournament, _("Check in now, or you will be left out of the draw."), email=True)
    here = tournament.entrants.filter(checked_in=True, entry__status=EntryStatus.ENTERED)
    is_full = tournament.starts_when_full and here.count() >= 2 * tournament.size
    if tournament.is_paused or tournament.is_held or not (is_full or tournament.start <= timezone.now()):
        return
    if field.has_enough(tournament):
        begin(tournament)
    elif tournament.postponements < MOST_POSTPONEMENTS and here.exists():
        tournament.postponements += 1
        tournament.lost += POSTPONEMENT
    else:
        call_off(tournament, _("It was canceled, as too few came."))


def _arena_games(tournament: Tournament) -> list[Meeting]:
    event = event_of(tournament)
    if len(set(event.active) - event.busy) < 2:
        return []
    entries = entries_of(tournament)
    blocked = blocks_between(entries)
    since = timezone.now() - timedelta(seconds=_ARENA_PATIENCE * settings.SPADES_PACE)
    just_ended = tournament.games.filter(ended_at__gt=since)
    impatient = set(event.active).difference(*(game.meeting.entries for game in just_ended))

    def may_meet(one: int, other: int) -> bool:
        are_bots = all(it.bot_name for pk in (one, other) for it in entries[pk].entrants.all())  # there to play people
        return not are_bots and frozenset((one, other)) not in blocked

    keys = tournament.games.values_list("key", flat=True)  # not their count: a hall can wipe out a game
    return arena_games(event, impatient, may_meet, 1 + max((int(key[1:]) for key in keys), default=0))


def _finish(tournament: Tournament) -> None:
    tournament.entries.filter(status=EntryStatus.ENTERED).delete()  # they came too late to be drawn
    tournament.entries.filter(entrants__player__ban_reason__gt="").update(status=EntryStatus.REMOVED)  # no trophy
    tournament.status, tournament.ended_at = Status.FINISHED, timezone.now()
    give_places(tournament, event_of(tournament))


def _set_due(tournament: Tournament) -> None:
    now = timezone.now()
    is_timed = not tournament.is_in_a_hall or (tournament.closes and not tournament.has_closed)
    if not tournament.is_live or not is_timed:
        tournament.due_at = None
    elif tournament.status == Status.OPEN and not tournament.is_checking_in and not tournament.is_paused:
        tournament.minded_at = tournament.due_at = tournament.start - CHECK_IN  # until then it has no time to lose
    else:
        tournament.minded_at, tournament.due_at = now, now + TICK
        if tournament.status == Status.OPEN and now < tournament.start < now + TICK:
            tournament.due_at = tournament.start
