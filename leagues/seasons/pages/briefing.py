"""What an organiser needs to know about a season: who is in, and what holds it up."""

from datetime import timedelta
from typing import Any

from django.db.models import Count, Q

from leagues.seasons.entries.invitations import open_invitations
from leagues.seasons.models import EntryStatus, Outcome, Round, RoundStatus, Season, SeasonStatus
from leagues.seasons.queries import published_fixtures
from leagues.seasons.stopping import has_play

_MOST_LISTED = 10


def briefing(season: Season) -> dict[str, Any]:
    if season.status == SeasonStatus.FINISHED:
        return {}
    shared = {"can_resend": open_invitations(season).exists()}
    return shared | (_turnout(season) if season.status == SeasonStatus.ENTERING else _hold_ups(season))


def _turnout(season: Season) -> dict[str, Any]:
    members = season.members.filter(entry__status=EntryStatus.ACTIVE)
    return members.aggregate(entries=Count("entry", distinct=True), players=Count("pk"), accepted=Count("player"))


def _hold_ups(season: Season) -> dict[str, Any]:
    stuck = Q(is_overdue=True) | Q(is_disputed=True) | Q(reported_by__isnull=False)
    fixtures = published_fixtures().filter(stuck, round__season=season, outcome=Outcome.PENDING)
    unplayed = Count("fixtures", filter=Q(fixtures__outcome=Outcome.PENDING))
    complete = season.rounds.filter(status=RoundStatus.OPEN).annotate(unplayed=unplayed).filter(unplayed=0)
    return {
        "fixtures": list(fixtures.order_by("-is_disputed", "round__number", "pk")[:_MOST_LISTED]),
        "more": max(fixtures.count() - _MOST_LISTED, 0),
        "to_close": [round_ for round_ in complete.order_by("number") if not _is_running_to_its_date(round_)],
        "can_go_back": not has_play(season),
        "tomorrow": season.today() + timedelta(days=1),
    }


def _is_running_to_its_date(round_: Round) -> bool:
    return round_.is_open_play and round_.play_by >= round_.season.today()
