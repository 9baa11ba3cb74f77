"""Tournaments in the Django admin, to be looked up. They are changed on the host's page, so that the log is whole."""

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.tables.admin import ReadOnly
from leagues.tournaments.models import Tournament


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, admin.ModelAdmin[Tournament]):
    list_display = ["name", "host", "league", "format", "status", "starts_at", "hall_tables", "controls"]
    list_filter = ["status", "format", "admission", "repeat", "is_hidden"]
    list_select_related = ["host", "league"]
    search_fields = ["name", "host__username"]
    ordering = ["-starts_at"]
    readonly_fields = ["controls"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: Tournament | None = None) -> bool:
        return request.user.is_staff

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter through its games could spell out a table's seed.
        return lookup.removesuffix("__exact") in self.list_filter and "\0" not in value

    @admin.display(description=_("controls"))
    def controls(self, tournament: Tournament) -> str:
        route, label = "tournament-host", _("The host's page")
        if tournament.is_in_a_hall:
            route, label = "hall-desk", _("The director's desk")
        return format_html('<a href="{}">{}</a>', reverse(route, args=[tournament.pk]), label)
