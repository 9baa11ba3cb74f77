"""Making a tournament, saying how long it will take, and making the next of a series."""

from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Rules
from games.live import limits
from games.live.refusals import BadRequest, Forbidden, Refused
from games.players.models import Player
from games.tables.wording.rules import CLOCKS
from leagues.pairing.brackets import chart
from leagues.pairing.events import Format
from leagues.pairing.rotation import rotation_rounds
from leagues.pairing.swiss import swiss_rounds
from leagues.seasons.access import is_member, organises
from leagues.tournaments.changes import log
from leagues.tournaments.models import CHECK_IN, LIVE, MOST_PAIRS, Admission, Bots, Repeat, Seeding, Status, Tournament

MOST_HOSTED = 3  # at one time, by someone who is not staff
NOW = timedelta(minutes=5)  # how long one that starts "now" takes entries, unless it fills first
FURTHEST = timedelta(days=365)
MOST_ROUNDS = 20
MOST_TABLES = MOST_PAIRS // 2
MINUTES = range(5, 241)
_MIXER_ROUNDS = 4
_EMPTY_IN_A_ROW = 3  # a member's series ends after so many were canceled
_MINUTES_A_HAND, _POINTS_A_HAND = 3, 55
_SETTINGS = (
    *("name", "host", "league", "format", "rules", "rules_name", "clock", "size", "admission", "members_only", "rated"),
    *(
        "seeding",
        "bots",
        "absence",
        "third_place",
        "rounds",
        "minutes",
        "time_zone",
        "repeat",
        "wall_time",
        "is_hidden",
    ),
)


@transaction.atomic
def create(tournament: Tournament) -> None:
    """Saves a new one. With no `starts_at` it starts now."""
    host = Player.objects.select_for_update(no_key=True).get(pk=tournament.host_id)
    if reason := _why_not_host(host, tournament):
        raise Forbidden(reason)
    _require_fewer_than_most(host, status__in=LIVE)
    if tournament.is_in_a_hall:
        _fit_to_a_hall(tournament)
    if tournament.starts_at is None:
        tournament.starts_at = timezone.now() + NOW
        tournament.starts_when_full = tournament.seeding != Seeding.HAND  # or its host would have no time to seed
    if tournament.rated:
        tournament.members_only, tournament.bots = True, Bots.NONE
    if fault := settings_fault(tournament):
        raise BadRequest(fault)
    if not host.is_staff:
        limits.spend("tournaments", host.pk)
    tournament.wall_time = tournament.starts_at.astimezone(tournament.zone).time().replace(second=0, microsecond=0)
    _open(tournament)
    log(host, tournament, _("Created %(name)s.") % {"name": tournament.name})


def _fit_to_a_hall(tournament: Tournament) -> None:
    """It is never listed, since its entries are people's real names."""
    tournament.admission, tournament.bots, tournament.size = Admission.LINK, Bots.NONE, MOST_PAIRS
    tournament.rated, tournament.repeat, tournament.starts_at = False, Repeat.NEVER, timezone.now() + NOW


def settings_fault(tournament: Tournament) -> str | None:
    rules, wait = tournament.game_rules, tournament.starts_at - timezone.now()
    is_untimed = tournament.is_in_a_hall and not tournament.minutes and tournament.format != Format.ARENA
    faults = (
        ((rules.players, rules.team_size) != (4, 2), _("A tournament takes rules for four players in pairs.")),
        (
            rules.fixed_hands and tournament.is_knockout,
            _("A knockout needs a winner, and fixed hands can end in a tie."),
        ),
        (not tournament.clock or tournament.clock not in CLOCKS, _("A tournament needs a turn clock.")),
        (not 2 <= tournament.size <= MOST_PAIRS, _("A tournament is for 2 to %(most)d pairs.") % {"most": MOST_PAIRS}),
        (tournament.rounds > MOST_ROUNDS, _("There can be %(most)d rounds at most.") % {"most": MOST_ROUNDS}),
        (tournament.hall_tables > MOST_TABLES, _("A hall has 1 to %(most)d tables.") % {"most": MOST_TABLES}),
        (tournament.minutes not in MINUTES and not is_untimed, _("A time limit is from 5 to 240 minutes.")),
        (wait < timedelta(0), _("That time has already passed.")),
        (wait > FURTHEST, _("The start must be within a year.")),
        (
            tournament.admission == Admission.LEAGUE and not tournament.league,
            _("Choose the league whose members may enter."),
        ),
    )
    return next((message for applies, message in faults if applies), None)


def rounds_for(format_: str, pairs: int, chosen: int = 0) -> int:
    """How many games are played one after another, at most. An arena has no rounds."""
    match Format(format_):
        case Format.SINGLE | Format.DOUBLE:
            return chart(pairs, format_ == Format.DOUBLE)[-1].round
        case Format.SWISS:
            return chosen or swiss_rounds(pairs)
        case Format.MIXER:
            return chosen or min(_MIXER_ROUNDS, rotation_rounds(2 * pairs, 4))
        case Format.ROUND_ROBIN:
            return pairs - 1 + pairs % 2
    return 0


def likely_length(format_: str, pairs: int, rules: Rules, minutes: int, rounds: int = 0) -> timedelta:
    """With every place taken. A round lasts as long as its slowest game, which may finish its hand after the limit."""
    if format_ == Format.ARENA:
        return timedelta(minutes=minutes)
    hands = rules.fixed_hands or min(-(-rules.target // _POINTS_A_HAND), rules.max_hands or rules.target)
    game = hands * _MINUTES_A_HAND
    if minutes:  # a hall may have no limit
        game = min(game, minutes + _MINUTES_A_HAND)
    return timedelta(minutes=game * rounds_for(format_, pairs, rounds))


def schedule_next(last: Tournament) -> None:
    """At the same time on the wall clock, whatever daylight saving has done. Safe to call twice."""
    if (
        not last.repeat
        or _why_not_host(last.host, last)
        or Tournament.objects.filter(previous=last).exists()
        or _has_died(last)
    ):
        return
    assert last.wall_time is not None
    day, starts_at = last.starts_at.astimezone(last.zone).date(), last.starts_at
    while starts_at <= max(last.starts_at, timezone.now()):
        day += timedelta(days=last.repeat)
        starts_at = datetime.combine(day, last.wall_time, last.zone).astimezone(UTC)
    following = Tournament(starts_at=starts_at, previous=last, **{name: getattr(last, name) for name in _SETTINGS})
    _open(following)
    log(None, following, _("Created %(name)s, as the next of its series.") % {"name": following.name})


def _open(tournament: Tournament) -> None:
    tournament.minded_at = tournament.due_at = max(timezone.now(), tournament.starts_at - CHECK_IN)
    tournament.save(force_insert=True)


def _has_died(last: Tournament) -> bool:
    earlier: Tournament | None = last
    for _one in range(_EMPTY_IN_A_ROW):
        if earlier is None or earlier.status != Status.CANCELLED:
            return False
        earlier = earlier.previous
    return not last.host.is_staff


def require_room_to_run(host: Player) -> None:
    """Bringing forward one of a series makes the next, so it counts as making one."""
    _require_fewer_than_most(host, status=Status.RUNNING)
    if not host.is_staff:
        limits.spend("tournaments", host.pk)


def _require_fewer_than_most(host: Player, **which: object) -> None:
    if not host.is_staff and host.hosted_tournaments.filter(**which).count() >= MOST_HOSTED:
        text = _("You are hosting %(most)d tournaments already. Let one finish, or cancel it.")
        raise Refused(text % {"most": MOST_HOSTED})


def _why_not_host(host: Player, tournament: Tournament) -> str | None:
    league = tournament.league
    if host.is_guest or not host.is_active:
        return _("Register to host a tournament.")
    if host.is_staff:
        return None
    if league and not is_member(host, league):
        return _("Only a league's members can host its tournaments.")
    if tournament.rated and not (league and organises(host, league)):
        return _("Only the staff, or a league's organizer, can make a tournament rated.")
    return _("Only the staff can schedule a daily tournament.") if tournament.repeat == Repeat.DAILY else None
