"""Tables in the Django admin: to read, since every write has to go through the move log."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.tables.models import Seat, Table
from games.tables.storage.log import record_of
from games.tables.storage.secrecy import secrets_released
from games.tables.storage.store import with_seats

_WITHHELD = _("Withheld until the game's secrets are released.")


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class SeatInline(ReadOnly, admin.TabularInline[Seat, Table]):
    model = Seat
    fields = ["number", "player", "bot"]


@admin.register(Table)
class TableAdmin(ReadOnly, admin.ModelAdmin[Table]):
    list_display = ["id", "preset", "status", "people", "created_at"]
    list_filter = ["status", "preset", "rated", "listed"]
    search_fields = ["=id", "seats__player__username", "seats__player__guest_name"]
    ordering = ["-created_at"]
    inlines = [SeatInline]
    fields = [
        *("id", "status", "preset", "rules", "clock", "rated", "event_label", "listed", "host"),
        *("created_at", "started_at", "ended_at"),
        *("reason", "released_winner", "turn", "version", "due_at", "released_seed", "record"),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Table]:
        return with_seats(super().get_queryset(request))

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # The admin filters on any column named in the URL: ?seed__startswith=… would spell out a live seed.
        return lookup.partition("__")[0] in self.list_filter

    @admin.display(description=_("people"))
    def people(self, table: Table) -> str:
        return ", ".join(seat.player.name for seat in table.seats.all() if seat.player)

    @admin.display(description=_("winner"))
    def released_winner(self, table: Table) -> object:
        return _WITHHELD if table.secrets_held else table.winner

    @admin.display(description=_("seed"))
    def released_seed(self, table: Table) -> str:
        return table.seed if secrets_released(table) else str(_WITHHELD)

    @admin.display(description=_("record"))
    def record(self, table: Table) -> str:
        if not secrets_released(table):
            return str(_WITHHELD)
        return format_html("<code>{}</code>", json.dumps(record_of(table)))
