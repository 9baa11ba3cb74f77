"""Leagues in the Django admin. Rows are changed by the same steps as on the site, so that the log is whole."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from games.tables.admin import ReadOnly
from leagues.seasons.models import Announcement, Entry, Fixture, League, LogEntry, Member, Membership, Round, Season
from leagues.seasons.pages.acting import take_step
from leagues.seasons.pages.fields import Usernames
from leagues.seasons.pages.league_forms import SeasonForm
from leagues.seasons.pages.steps import ORGANISER_STEPS, STAFF_STEPS
from leagues.seasons.queries import named_entries, named_fixtures
from leagues.seasons.setup import save_league

_STEPS = ORGANISER_STEPS | STAFF_STEPS


class SeasonFilter(admin.RelatedFieldListFilter):
    """Every league has a "Season 1"."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[tuple[Any, Any]]:
        seasons = Season.objects.select_related("league").order_by("league__name", "pk")
        return [(season.pk, f"{season.league}: {season}") for season in seasons]


def _is_staff(self: Any, request: HttpRequest, obj: Any = None) -> bool:
    return request.user.is_staff


class SteppedAdmin(ReadOnly, admin.ModelAdmin[Any]):
    readonly_fields = ["steps"]
    has_module_permission = has_view_permission = _is_staff

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter on any column would spell out a duplicate round's seed.
        offered = [name[0] if isinstance(name, tuple) else name for name in self.list_filter]
        return lookup.removesuffix("__exact").removesuffix("__id") in offered and "\0" not in value

    def get_urls(self) -> list[URLPattern]:
        step = path("<int:pk>/do/<slug:name>/", self.admin_site.admin_view(self.step_view), name=self._url_name("step"))
        return [step, *super().get_urls()]

    def step_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        if name not in _STEPS or _STEPS[name].model is not self.model:
            raise Http404
        back = reverse(f"admin:{self._url_name('changelist')}")
        return take_step(request, name, pk, "admin/seasons/step.html", back, **self.admin_site.each_context(request))

    @admin.display(description=_("do"))
    def steps(self, subject: Any) -> str:
        links = [
            (self._step_url(name, subject), step.title)
            for name, step in _STEPS.items()
            if step.model is self.model and subject.pk
        ]
        if isinstance(subject, Season):
            links.append((reverse("season-roster", args=[subject.pk]), _("Import a roster")))
        return format_html_join(" · ", '<a href="{}">{}</a>', links)

    def _step_url(self, name: str, subject: Any) -> str:
        if _STEPS[name].form is SeasonForm:  # only the site's own page redraws the rules as they are chosen
            return reverse("league-step", args=[name, subject.pk])
        return reverse(f"admin:{self._url_name('step')}", args=[subject.pk, name])

    def _url_name(self, page: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{page}"


class LeagueAdminForm(forms.ModelForm[League]):
    # The admin's own picker would need leave to read every account, which not all staff have.
    organisers = Usernames(_("Organizers"))


@admin.register(League)
class LeagueAdmin(SteppedAdmin):
    list_display = ["name", "is_public", "is_hidden", "steps"]
    list_filter = ["is_hidden", "started_by_member"]
    search_fields = ["name"]
    fields = ["name", "description", "is_public", "organisers", "steps"]
    form = LeagueAdminForm
    has_add_permission = has_change_permission = _is_staff

    def save_model(self, request: Any, obj: League, form: Any, change: bool) -> None:
        save_league(request.user, obj, form.cleaned_data["organisers"])


@admin.register(Membership)
class MembershipAdmin(SteppedAdmin):
    list_display = ["player", "league", "joined_at", "is_removed", "steps"]
    list_filter = ["league"]
    list_select_related = ["league", "player"]


@admin.register(Season)
class SeasonAdmin(SteppedAdmin):
    list_display = ["name", "league", "format", "status", "steps"]
    list_filter = ["status", "league"]
    fields = ["steps", "league", "name", "status", "format", "rules", "time_zone", "starts_on", "ends_on", "admission"]


@admin.register(Entry)
class EntryAdmin(SteppedAdmin):
    list_display = ["name", "league", "season", "division", "status", "steps"]
    list_filter = ["status", "season__league", ("season", SeasonFilter)]
    fields = ["steps", "season", "division", "team", "status", "lot", "seed", "is_champion"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Entry]:
        return named_entries().select_related("season__league")


@admin.register(Member)
class MemberAdmin(SteppedAdmin):
    list_display = ["name", "league", "season", "player", "email", "steps"]
    list_filter = ["season__league", ("season", SeasonFilter)]
    list_select_related = ["season__league", "player", "invited"]
    fields = ["steps", "season", "entry", "player", "invited", "roster_name", "email"]


@admin.register(Round)
class RoundAdmin(SteppedAdmin):
    list_display = ["__str__", "league", "season", "status", "opens_on", "play_by", "steps"]
    list_filter = ["status", "season__league", ("season", SeasonFilter)]
    list_select_related = ["season__league"]
    fields = ["steps", "season", "number", "is_knockout", "status", "opens_on", "play_by", "common_start"]


@admin.register(Fixture)
class FixtureAdmin(SteppedAdmin):
    list_display = ["__str__", "league", "season", "round", "outcome", "overdue", "steps"]
    list_filter = ["outcome", "is_overdue", "is_disputed", "round__season__league", ("round__season", SeasonFilter)]
    fields = ["steps", "round", "division", "table", "agreed_at", "outcome", "shown_points"]
    readonly_fields = ["steps", "shown_points"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Fixture]:
        return named_fixtures()

    @admin.display(description=_("overdue"), ordering="is_overdue")
    def overdue(self, fixture: Fixture) -> str:
        return str(_("Overdue")) if fixture.is_overdue else ""


@admin.register(Announcement)
class AnnouncementAdmin(SteppedAdmin):
    list_display = ["__str__", "league", "at", "steps"]


@admin.register(LogEntry)
class LogEntryAdmin(SteppedAdmin):
    list_display = ["at", "league", "actor", "text", "reason"]
    list_filter = ["league"]
    list_select_related = ["league", "actor"]
    readonly_fields = []
