"""Who may see a game afterwards: its deals, its seed and its replay. None of that is in the log or the state."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.live.refusals import Forbidden
from games.tables.models import LIVE, Table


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
    return tables.filter(ended_at__isnull=False, secrets_held=False)


def release_secrets(tables: QuerySet[Table]) -> None:
    tables.filter(secrets_held=True).update(secrets_held=False)


def list_replays(tables: QuerySet[Table], public: bool) -> None:
    tables.exclude(public=public).update(public=public)


def list_under(tables: QuerySet[Table], public: bool, event_tag: str) -> None:
    tables.update(public=public, event_tag=event_tag)


def forget_rules_name(tables: QuerySet[Table]) -> None:
    tables.exclude(rules_name="").update(rules_name="")
