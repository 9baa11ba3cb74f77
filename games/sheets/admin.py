"""Sheets in the Django admin: to read or delete. Only a keeper writes on one, so its key is not shown."""

from django.contrib import admin
from django.http import HttpRequest

from games.sheets.models import Sheet


@admin.register(Sheet)
class SheetAdmin(admin.ModelAdmin[Sheet]):
    list_display = ["id", "__str__", "event_label", "changed_at"]
    search_fields = ["=id", "keepers__username", "keepers__guest_name"]
    ordering = ["-changed_at"]
    fields = ["id", "names", "keepers", "rules", "renege_penalty", "event_label", "created_at", "changed_at"]

    def has_add_permission(self, request: HttpRequest, obj: Sheet | None = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False  # ?key__startswith=… would spell out the keeper's link
