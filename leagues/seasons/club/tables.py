"""A league's own open tables: pickup games for its members, outside any season."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.engine import Rules
from games.live.refusals import Forbidden, Refused
from games.players.models import Player
from games.tables.models import Status, Table
from games.tables.play.opening import open_table
from games.tables.state import Occupant, Person, TableState
from games.tables.terms import OPEN_PLAY
from games.venue import maintenance
from leagues.seasons.access import is_member
from leagues.seasons.changes import changing_league
from leagues.seasons.club.outreach import blockers_of
from leagues.seasons.models import League


def open_for_league(player: Player, league: League, rules: Rules, clock: int = 0, rules_name: str = "") -> TableState:
    with changing_league(league):
        if not is_member(player, league):
            raise Forbidden(_("Only the league's members can open a table for it."))
        if _waiting(league).filter(host=player).exists():
            raise Refused(_("You already have a table waiting on the league's page."))
        maintenance.refuse_if_on()
        host = Person.of(player)
        seats = [Occupant(host), *[Occupant()] * (rules.players - 1)]
        event = {"event_tag": league.slug, "event_label": league.name, "event_url": league.get_absolute_url()}
        columns = {"clock": clock, "rules_name": rules_name, "public": league.is_public}
        return open_table(rules, seats, host, OPEN_PLAY, **columns, **event)  # type: ignore[arg-type]


def waiting_tables(member: Player, league: League) -> QuerySet[Table]:
    """Their addresses let anyone sit, so they are for members' eyes."""
    tables = _waiting(league).exclude(host__in=member.blocks.values("blocked")).exclude(host__in=blockers_of(member))
    return tables.select_related("host").prefetch_related("seats").order_by("created_at")


def _waiting(league: League) -> QuerySet[Table]:
    return Table.objects.filter(event_tag=league.slug, event_url=league.get_absolute_url(), status=Status.WAITING)
