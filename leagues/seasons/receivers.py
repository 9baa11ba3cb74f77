"""What leagues do about things that happen elsewhere on the site."""

from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.players.models import Player
from games.players.signals import data_requested, player_erased
from games.replays.browsing import events_requested
from games.tables.signals import league_game_asked, table_finished, void_games_requested
from games.tables.state import TableState
from leagues.seasons.access import visible_leagues
from leagues.seasons.entries.entering import withdraw
from leagues.seasons.forgetting import forget
from leagues.seasons.models import EntryStatus, Fixture, Member, Outcome, SeasonStatus
from leagues.seasons.results.open_play import would_count
from leagues.seasons.tasks import record_results


@receiver(table_finished)
def record_result(table_id: str, **kwargs: Any) -> None:
    record_results(table_id)


@receiver(events_requested)
def list_leagues(player: Player | None, **kwargs: Any) -> dict[str, str]:
    return dict(visible_leagues(player).values_list("slug", "name"))


@receiver(league_game_asked)
def counts_for_open_play(state: TableState, **kwargs: Any) -> bool:
    return would_count(state)


@receiver(void_games_requested)
def overruled_tables(**kwargs: Any) -> Q:
    ruled = Q(outcome__in=(Outcome.VOID, Outcome.ENTERED)) | Q(outcome=Outcome.FORFEIT) & ~Q(superseded=[])
    return Q(Exists(Fixture.objects.filter(ruled, table=OuterRef("pk"))))


@receiver(data_requested)
def export_places(player: Player, **kwargs: Any) -> dict[str, Any]:
    columns = ("season__league__name", "season__name", "entry__team", "entry__status", "roster_name", "email")
    keys = ("league", "season", "team", "status", "name", "email")
    organised = set(player.organised_leagues.all())
    return {
        "leagues": [dict(zip(keys, row, strict=True)) for row in player.league_places.values_list(*columns)],
        "league_memberships": [
            {
                "league": it.league.name,
                "joined_at": it.joined_at,
                "organizer": it.league in organised,
                "removed": it.is_removed,
            }
            for it in player.league_memberships.select_related("league")
        ],
    }


@receiver(player_erased)
def leave_leagues(player: Player, **kwargs: Any) -> None:
    """Results stay. A pair keeps its entry, and the organiser can give the place to someone else."""
    places = player.league_places.exclude(season__status=SeasonStatus.FINISHED)
    for member in places.exclude(entry__status=EntryStatus.WITHDRAWN):
        if member.season.entry_size == 1:
            withdraw(None, member.entry, _("The account was deleted."))
    if not player.is_guest:
        forget(player)
    player.organised_leagues.clear()
    player.league_memberships.all().delete()
    player.league_places.update(roster_name="", email="")
    Member.objects.filter(invited=player).update(invited=None)
