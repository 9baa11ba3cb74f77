from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import models
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, gettext_lazy as _

from games.tables.models import Status, Table
from games.tables.seats.presence import CONNECTED_WITHIN
from games.tables.terms import DUPLICATE, FIXTURE, OPEN_PLAY, TOURNAMENT
from games.venue import maintenance
from games.venue.current import store
from games.venue.logos import set_logo
from games.venue.models import ONLY_ROW, Document, Maintenance, Topic, Venue
from spadesite.hosting.documents import blanks
from spadesite.hosting.forms import DocumentForm, VenueForm

_OF_AN_EVENT = Q(rated=True) | Q(kind__in=[terms.kind for terms in (TOURNAMENT, FIXTURE, DUPLICATE, OPEN_PLAY)])


def _in_utc(moment: datetime) -> str:
    return date_format(moment, "M j, Y, g:i A T")


class FixedRows(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission


class OneRow(FixedRows):
    # The admin's own widget has a "Now" and a calendar, and leaves it unclear whose zone they are in.
    formfield_overrides = {
        models.DateTimeField: {
            "form_class": forms.DateTimeField,
            "widget": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        },
    }

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        Venue.objects.get_or_create(pk=ONLY_ROW)
        return redirect(f"admin:venue_{self.opts.model_name}_change", ONLY_ROW)

    def response_change(self, request: HttpRequest, obj: Venue) -> HttpResponse:
        """The admin's own words would be: The maintenance “This site” was changed successfully."""
        for level, text in self.outcome(obj):
            self.message_user(request, text, level)
        return redirect(request.path)

    def outcome(self, venue: Venue) -> Iterator[tuple[int, str]]:
        """What players now see, with the level of each message."""
        raise NotImplementedError

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= {"subtitle": None, "show_save_and_continue": False}  # saving always comes back here
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=_("time now"))
    def time_now(self, venue: Venue) -> str:
        return _in_utc(timezone.now())


@admin.register(Venue)
class VenueAdmin(OneRow):
    form = VenueForm
    readonly_fields = ["present_logo", "time_now", "banner_state"]
    fieldsets = [
        (None, {"fields": ["name", "contact"]}),
        (_("Logo"), {"fields": ["present_logo", "new_logo", "remove_logo"]}),
        (_("Banner"), {"fields": ["banner", "banner_starts", "banner_ends", "time_now", "banner_state"]}),
    ]

    def save_model(self, request: HttpRequest, obj: Venue, form: VenueForm, change: bool) -> None:
        store(**{name: getattr(obj, name) for name in ("name", "contact", "banner", "banner_starts", "banner_ends")})
        if form.cleaned_data["new_logo"] or form.cleaned_data["remove_logo"]:
            set_logo(form.cleaned_data["new_logo"])

    def outcome(self, venue: Venue) -> Iterator[tuple[int, str]]:
        yield messages.SUCCESS, gettext("Saved. The banner is showing.") if venue.banner_now else gettext("Saved.")
        if not venue.banner or venue.banner_now:
            return
        if venue.banner_ends and venue.banner_ends <= timezone.now():  # as when the last banner's end was left in
            text = gettext("The banner is not showing, as it ended on %(time)s. Change or empty its end.")
            yield messages.WARNING, text % {"time": _in_utc(venue.banner_ends)}
        elif venue.banner_starts:
            yield messages.INFO, gettext("The banner will show from %(time)s.") % {"time": _in_utc(venue.banner_starts)}

    @admin.display(description=_("logo"))
    def present_logo(self, venue: Venue) -> str:
        if not venue.logo_url:
            return gettext("None: pages show a spade.")
        return format_html('<img class="present-logo" src="{}" alt="{}">', venue.logo_url, _("The present logo"))

    @admin.display(description=_("showing now"), boolean=True)
    def banner_state(self, venue: Venue) -> bool:
        return bool(venue.banner_now)


@admin.register(Maintenance)
class MaintenanceAdmin(OneRow):
    readonly_fields = ["time_now", "event_games", "other_games"]
    fieldsets = [
        (None, {"fields": ["maintenance", "maintenance_message", "maintenance_at", "time_now"]}),
        (_("Still in play"), {"fields": ["event_games", "other_games"], "description": _("Reload to count again.")}),
    ]

    def save_model(self, request: HttpRequest, obj: Maintenance, form: Any, change: bool) -> None:
        maintenance.switch(obj.maintenance, obj.maintenance_message, obj.maintenance_at)

    def outcome(self, venue: Venue) -> Iterator[tuple[int, str]]:
        if not venue.maintenance:
            yield messages.SUCCESS, gettext("“Maintenance soon” is off: games and rounds can start.")
            return
        yield messages.SUCCESS, gettext("“Maintenance soon” is on, and stays on until you uncheck it.")
        if venue.maintenance_at and venue.maintenance_at < timezone.now():
            yield messages.WARNING, gettext("The expected time has already passed. It is in UTC, not your own zone.")

    @admin.display(description=_("rated, tournament and league games"))
    def event_games(self, venue: Venue) -> int:
        return Table.objects.filter(_OF_AN_EVENT, status=Status.PLAYING).count()

    @admin.display(description=_("other games with someone at the table"))
    def other_games(self, venue: Venue) -> int:
        attended = Table.objects.filter(status=Status.PLAYING, seats__seen_at__gt=timezone.now() - CONNECTED_WITHIN)
        return attended.exclude(_OF_AN_EVENT).values("pk").distinct().count()


@admin.register(Document)
class DocumentAdmin(FixedRows):
    form = DocumentForm
    list_display = ["topic", "state"]
    fields = ["state", "text", "use_default", "how_to_write"]
    readonly_fields = ["state", "how_to_write"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        Document.objects.bulk_create([Document(topic=topic) for topic in Topic], ignore_conflicts=True)
        return super().changelist_view(request, extra_context)

    def save_model(self, request: HttpRequest, obj: Document, form: DocumentForm, change: bool) -> None:
        if form.has_changed():
            obj.edited_at = timezone.now() if obj.text else None
            obj.save()

    @admin.display(description=_("state"))
    def state(self, document: Document) -> str:
        return gettext("Edited") if document.text else gettext("The default text")

    @admin.display(description=_("how to write it"))
    def how_to_write(self, document: Document) -> str:
        advice = _("Markdown: ## Heading, **bold**, - a list, [a link](/terms/). These blanks are filled in:")
        rows = format_html_join("", "<br><code>{{{}}}</code> {}", blanks().items())
        return format_html("{}{}", advice, rows)
