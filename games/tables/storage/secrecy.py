"""Who may see a game afterwards: its deals, its seed and its replay. None of that is in the log or the state."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.tables.models import LIVE, Seat, Status, Table
from games.tables.terms import KINDS

_RELEASED = Q(ended_at__isnull=False, secrets_held=False)


def secrets_released(table: Table) -> bool:
    """Whether the deals and the seed may be shown. Whatever could show one of them asks here."""
    return table.status not in LIVE and not table.secrets_held


def require_released(table: Table) -> None:
    if not secrets_released(table):
        if table.status in LIVE:
            raise Forbidden(_("This game is not over, so its cards cannot be shown yet."))
        raise Forbidden(_("Other tables still have these deals to play. They are shown when the round closes."))


def released(tables: QuerySet[Table]) -> QuerySet[Table]:
    """`secrets_released`, for a list."""
    return tables.filter(_RELEASED)


def replayable(tables: QuerySet[Table], player_id: int | None) -> QuerySet[Table]:
    """Those whose replay and review this player may see: the released, and any solo table that they have finished.

    That shows only the hands that they were dealt. A record or a seed still waits for `secrets_released`.
    """
    if player_id is None:
        return released(tables)
    solo = [kind for kind, terms in KINDS.items() if terms.solo]
    own = Seat.objects.filter(player=player_id).values("table")
    return tables.filter(_RELEASED | Q(pk__in=own, kind__in=solo, status=Status.FINISHED))


def may_replay(table: Table, player_id: int | None) -> bool:
    return secrets_released(table) or replayable(Table.objects.filter(pk=table.pk), player_id).exists()


def release_secrets(tables: QuerySet[Table]) -> None:
    tables.filter(secrets_held=True).update(secrets_held=False)


def list_replays(tables: QuerySet[Table], public: bool) -> None:
    tables.exclude(public=public).update(public=public)


def list_under(tables: QuerySet[Table], public: bool, event_tag: str) -> None:
    tables.update(public=public, event_tag=event_tag)


def forget_rules_name(tables: QuerySet[Table]) -> None:
    tables.exclude(rules_name="").update(rules_name="")
