from typing import Any
from urllib.parse import unquote

import allauth.socialaccount.admin  # noqa: F401
import post_office.admin  # noqa: F401 (their pages must be registered before they can be taken out)
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from post_office.models import STATUS, Attachment, Email, EmailTemplate, Log

from games.players import outbox
from games.players.models import Player


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ["name", "email", "is_guest", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_staff", "is_active"]
    search_fields = ["username", "guest_name", "email"]
    ordering = ["-date_joined"]
    fieldsets = [
        (None, {"fields": ["username", "guest_name", "password", "email"]}),
        (_("Permissions"), {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]}),
        (_("Dates"), {"fields": ["last_login", "date_joined"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        fields = ["last_login", "date_joined", "username" if obj and obj.is_guest else "guest_name"]
        # A ban is lifted on the staff pages, where it is logged.
        return [*fields, "is_active"] if obj and (obj.is_banned or obj.deleted_at) else fields


admin.site.unregister([SocialAccount, SocialApp, SocialToken])  # keys are settings, and only a member connects Google
admin.site.unregister([Attachment, Email, EmailTemplate, Log])  # the library's pages show the text, and its links


@admin.register(Email)
class OutboxAdmin(admin.ModelAdmin[Email]):
    list_display = fields = readonly_fields = ("recipient", "subject", "state", "created", "next_try", "last_answer")
    list_filter = ["status"]
    ordering = ["-pk"]
    actions = ["try_again_now"]
    change_form_template = "admin/change_form.html"  # the library's has a button for its own pages

    def has_module_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_view_permission = has_module_permission

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Email]:
        return super().get_queryset(request).defer("message").prefetch_related("logs")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in ("status__exact", "status__isnull")  # ?message__contains=… would spell out a link

    @admin.display(description=_("to"))
    def recipient(self, email: Email) -> str:
        return unquote(str(email))

    @admin.display(description=_("state"), ordering="status")
    def state(self, email: Email) -> str:
        return str(_("Failed") if email.status == STATUS.failed else _("Waiting"))

    @admin.display(description=_("next try"), ordering="scheduled_time")
    def next_try(self, email: Email) -> Any:
        return email.scheduled_time

    @admin.display(description=_("last answer"))
    def last_answer(self, email: Email) -> str:
        return " ".join(log.message for log in email.logs.all())

    @admin.action(description=_("Try the waiting ones again now"), permissions=["view"])
    def try_again_now(self, request: HttpRequest, emails: QuerySet[Email]) -> None:
        self.message_user(request, _("To be tried again now: %(count)d.") % {"count": outbox.try_again_now(emails)})
