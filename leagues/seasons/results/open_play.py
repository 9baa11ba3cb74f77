"""Open play: any game among a division's members, on the season's rules, counts."""

from django.db.models import Count, F, QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.models import LIVE, Kind, Move, Seat, Status, Table
from games.tables.play.opening import open_table
from games.tables.state import MoveEntry, Occupant, Person, TableState
from games.tables.storage.codec import stored_rules
from games.tables.storage.secrecy import list_replays
from games.tables.storage.store import change, load
from games.tables.terms import OPEN_PLAY
from games.venue import maintenance
from leagues.seasons.changes import changing
from leagues.seasons.models import EntryStatus, Format, Outcome, Round, RoundStatus, Season
from leagues.seasons.results.recording import record_finished_tables, record_table
from leagues.seasons.schedule import rounds
from leagues.seasons.schedule.drafting import add_fixtures


def open_rounds() -> QuerySet[Round]:
    return Round.objects.filter(status=RoundStatus.OPEN, is_knockout=False, season__format=Format.OPEN)


def open_a_table(player: Player, season: Season) -> TableState:
    if not season.members.filter(player=player, entry__status=EntryStatus.ACTIVE).exists():
        raise Forbidden(_("Only the season's players can open a table for it."))
    if not open_rounds().filter(season=season).exists():
        raise Refused(_("This season has no open play just now."))
    maintenance.refuse_if_on()
    rules, host = season.game_rules, Person.of(player)
    seats = [Occupant(host), *[Occupant()] * (rules.players - 1)]
    event = {"event_tag": season.league.slug, "event_label": str(season.league), "event_url": season.get_absolute_url()}
    return open_table(rules, seats, host, OPEN_PLAY, clock=season.clock, **event)


def would_count(state: TableState) -> bool:
    players = [person.id for person, _bot in state.seats if person]
    theirs = open_rounds().filter(season__members__player__in=players[:1]).select_related("season")
    return any(state.id in _tables(round_, Status.PLAYING) for round_ in theirs)


def count_games(table_id: str | None = None) -> None:
    """Count the finished games that are waiting, each in the first season that it fits.

    `table_id` only narrows the search to the seasons of that table's players.
    """
    found = open_rounds().select_related("season")
    if table_id:
        found = found.filter(season__members__player__seats__table=table_id).distinct()
    for round_ in found:
        if _tables(round_, Status.FINISHED):
            with changing(round_):
                for finished in _tables(round_, Status.FINISHED) if round_.status == RoundStatus.OPEN else []:
                    _count(round_, load(finished))


def close_round(actor: Player | None, round_: Round) -> None:
    """Close any round, first recording the games that have ended."""
    with changing(round_):
        if round_.status == RoundStatus.OPEN:
            record_ended_games(round_)
            round_.refresh_from_db()
            if round_.status == RoundStatus.CLOSED:  # by its last result
                return
        rounds.close(actor, round_)


def record_ended_games(round_: Round) -> None:
    """For an open round. Open play has no fixture for a game until it ends, so one in progress is refused here."""
    if round_.is_open_play:
        for finished in _tables(round_, Status.FINISHED):
            _count(round_, load(finished))
        if _tables(round_, Status.PLAYING):
            raise Refused(_("A game among the members is still being played."))
    else:
        ended = Table.objects.filter(fixture__round=round_, fixture__outcome=Outcome.PENDING).exclude(status__in=LIVE)
        for table_id in ended.values_list("pk", flat=True):
            record_finished_tables(table_id)


def _among_members(round_: Round) -> QuerySet[Table]:
    season = round_.season
    members = season.members.filter(entry__status=EntryStatus.ACTIVE, player__isnull=False)
    full = (
        Seat.objects.filter(
            player__league_places__in=members,
            table__fixture=None,
            table__started_at__gte=F("player__league_places__entry__entered_at"),
            table__started_at__range=(round_.published_at, round_.deadline),
        )
        .order_by()
        .values("table", "player__league_places__entry__division")
        .annotate(seated=Count("pk"))
        .filter(seated=season.game_rules.players)
    )
    return Table.objects.filter(pk__in=[row["table"] for row in full])


def _tables(round_: Round, status: Status) -> list[str]:
    found = _among_members(round_).filter(status=status).order_by("ended_at").values_list("pk", "rules")
    rules = round_.season.game_rules
    return [pk for pk, options in found if stored_rules(options) == rules and not _began_with_a_bot(pk)]


def _began_with_a_bot(table_id: str) -> bool:
    """A latecomer's seat ends as theirs, though a bot played part of the game in it."""
    log = Move.objects.filter(table_id=table_id)
    start = log.filter(kind=Kind.START).values("number")[:1]
    return None in dict(log.filter(kind=Kind.SEAT, number__lt=start).values_list("seat", "player")).values()


def _count(round_: Round, state: TableState) -> None:
    members = round_.season.members.select_related("entry__division")
    entries = [members.get(player=seat.person.id).entry for seat in state.seats if seat.person]
    sides = [[entries[seat] for seat in state.rules.seats_of(side)] for side in range(state.rules.sides)]
    assert entries[0].division is not None
    (fixture,) = add_fixtures(round_, entries[0].division, [sides])
    fixture.table_id = state.id
    change(state.id, lambda draft: draft.add(MoveEntry(Kind.EVENT, text=round_.league.slug)))
    list_replays(Table.objects.filter(pk=state.id), round_.league.is_public)
    record_table(fixture, state)
