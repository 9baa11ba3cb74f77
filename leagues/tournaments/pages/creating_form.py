"""The forms that set up a tournament. Every field has a default, so one press is enough."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy as _, ngettext

from games.engine import RefusedRules, Rules
from games.players.models import Player
from games.players.web.forms import Title
from games.tables.choosing.house_rules import lay_over
from games.tables.choosing.summary import summary
from games.tables.web.rules_form import RulesForm
from games.tables.wording.rules import CLOCKS
from leagues.pairing.events import Format
from leagues.seasons.access import own_leagues
from leagues.seasons.models import League
from leagues.seasons.pages.fields import WallTime, Zone
from leagues.seasons.times import moment_in
from leagues.tournaments import entering, setup
from leagues.tournaments.models import FORMATS, MOST_PAIRS, Absence, Admission, Bots, Repeat, Seeding, Tournament

_PRESET = "tournament"
# Not the host's own name, which would outlast their account.
_NAMES = (
    _("Spades Showdown"),
    _("The Ace High Open"),
    _("The Boston Cup"),
    _("The Nil Classic"),
    _("Bags and Bragging"),
)
_LINES = {
    Format.SINGLE: _("Lose once and you are out."),
    Format.DOUBLE: _("Lose twice and you are out."),
    Format.SWISS: _("Nobody is out. Winners meet winners."),
    Format.ROUND_ROBIN: _("Every pair meets every other."),
    Format.MIXER: _("A new partner each round."),
    Format.ARENA: _("Win all you can before time is up."),
}
_AS_CHOSEN = ("clock", "size", "admission", "league", "members_only", "repeat", "bots", "absence", "starts_at")


def in_hours(length: timedelta) -> str:
    hours, minutes = divmod(length // timedelta(minutes=1), 60)
    parts = (
        (hours, ngettext("%(count)d hour", "%(count)d hours", hours)),
        (minutes, ngettext("%(count)d minute", "%(count)d minutes", minutes)),
    )
    return " ".join(words % {"count": count} for count, words in parts if count)


def _length(label: Any, initial: int, *minutes: int, **options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        choices=lambda: [(count, in_hours(timedelta(minutes=count))) for count in minutes],
        coerce=int,
        initial=initial,
        **options,
    )


def _field(name: str, **options: Any) -> Any:
    return Tournament._meta.get_field(name).formfield(**options)  # type: ignore[union-attr]


class EventForm(RulesForm):
    """What is asked of every tournament, whether it is played online or in a hall."""

    name = Title(label=_("Name"), max_length=60)
    time_zone = Zone(label=_("Time zone"))
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [
            (name.value, format_html("<strong>{}</strong> <small>{}</small>", FORMATS[name.value], line))
            for name, line in _LINES.items()
        ],
        initial=Format.SINGLE.value,
        widget=forms.RadioSelect,
    )
    minutes = _length(_("Time limit for a round"), 25, 5, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120)
    arena_minutes = _length(_("Length of the arena"), 60, 10, 20, 30, 45, 60, 90, 120, 180, 240)
    rounds = forms.TypedChoiceField(
        label=_("Rounds"),
        choices=[(0, _("To suit the entries")), *((count, count) for count in range(1, setup.MOST_ROUNDS + 1))],
        coerce=int,
        initial=0,
    )
    seeding = forms.ChoiceField(label=_("Seeding"), choices=Seeding.choices, initial=Seeding.RATING.value)
    third_place = _field("third_place")

    def __init__(self, data: Any = None, *, host: Player, typed: Mapping[str, Any] | None = None) -> None:
        """`typed` is what the address holds: a league to start from, or the choices so far."""
        self.player = self.host = host
        initial = {"preset": _PRESET, "name": _NAMES[host.pk % len(_NAMES)], **(typed or {})}
        super().__init__(data, initial=initial)
        self._offer_games_for_pairs()
        if not (self.is_bound or "time_zone" in initial):
            self.fields["time_zone"].start_at(host.time_zone, "UTC")  # type: ignore[attr-defined]

    def _offer_games_for_pairs(self) -> None:
        for name, rules in self.games.items():
            if (rules.players, rules.team_size) != (4, 2):
                self._withhold("preset", name)
        field: Any = self.fields["preset"]
        field.choices = sorted(field.choices, key=lambda choice: choice[0] != _PRESET)
        self.idle = {*self.idle, "players", "team_size"}

    def _withhold(self, name: str, value: object) -> None:
        field: Any = self.fields[name]
        field.choices = [choice for choice in field.choices if choice[0] != value]

    def rules_so_far(self) -> Rules:
        with suppress(RefusedRules):
            return lay_over(self.base_rules, self._chosen())
        return self.base_rules

    def rules_in_brief(self) -> str:
        return summary(self.rules_so_far())

    def rules_are_at_fault(self) -> bool:
        return bool(self.errors.keys() & RulesForm.base_fields.keys())

    def _so_far(self, name: str) -> Any:
        return self.fields[name].clean(self[name].value())

    def pairs_so_far(self) -> int:
        """How many to make the estimate for."""
        raise NotImplementedError

    def estimate(self) -> str:
        """For the choices as they stand, whether or not the rest of the form is valid."""
        try:
            pairs = self.pairs_so_far()
            chosen = {name: self._so_far(name) for name in ("format", "minutes", "arena_minutes", "rounds")}
        except ValidationError:
            return ""
        fitted = _fitted_to_format(chosen)
        length = setup.likely_length(chosen["format"], pairs, self.rules_so_far(), fitted["minutes"], fitted["rounds"])
        if chosen["format"] == Format.ARENA:
            return gettext("It lasts %(length)s.") % {"length": in_hours(length)}
        step = timedelta(minutes=5)
        values = {"players": 2 * pairs, "length": in_hours(max(1, round(length / step)) * step)}
        return gettext("With %(players)d players it takes about %(length)s.") % values

    def settings(self) -> dict[str, Any]:
        """The columns of the tournament, but for its host."""
        cleaned = self.cleaned_data
        return {
            **{name: cleaned[name] for name in ("name", "format", "time_zone", "seeding")},
            **_fitted_to_format(cleaned),
            "rules": cleaned["rules"].options(),
            "rules_name": self.rules_name(),
        }

    def follow_up(self, tournament: Tournament) -> None:
        """Once it has been created."""
        self.save_if_named(self.host)


class TournamentForm(EventForm):
    when = forms.ChoiceField(
        label=_("Start"), choices={"now": _("Now"), "later": _("Later")}, initial="now", widget=forms.RadioSelect
    )
    starts_at = WallTime(label=_("Date and time"), required=False)
    size = forms.IntegerField(label=_("Most pairs"), min_value=2, max_value=MOST_PAIRS, initial=8)
    clock = forms.TypedChoiceField(
        label=_("Time for each turn"), choices=[it for it in CLOCKS.items() if it[0]], coerce=int, initial=30
    )
    admission = forms.ChoiceField(label=_("Who may enter"), choices=Admission.choices, initial=Admission.ANYONE.value)
    league = forms.ModelChoiceField(
        League.objects.none(),
        label=_("League"),
        to_field_name="slug",
        required=False,
        empty_label=_("None"),
    )
    playing = forms.BooleanField(label=_("I'm playing too"), required=False, initial=True)
    bots = forms.ChoiceField(label=_("Bots"), choices=Bots.choices, initial=Bots.SEAT.value)
    absence = forms.ChoiceField(label=_("If a player is absent"), choices=Absence.choices, initial=Absence.BOT.value)
    repeat = forms.TypedChoiceField(label=_("Repeat"), choices=Repeat.choices, coerce=int, initial=Repeat.NEVER.value)
    members_only = _field("members_only")
    rated = _field("rated", help_text=_("A rated tournament has no guests and no bots."))

    def __init__(self, data: Any = None, *, host: Player, typed: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, host=host, typed=typed)
        self._offer_leagues()
        if not host.is_staff:
            self._withhold("repeat", Repeat.DAILY)
            if not host.organised_leagues.exists():
                del self.fields["rated"]

    def _offer_leagues(self) -> None:
        field: Any = self.fields["league"]
        named = str(self["league"].value() or "").replace("\0", "")
        offered = Q(pk__in=own_leagues(self.host)) | Q(slug=named if self.host.is_staff else None)
        field.queryset = League.objects.filter(offered)
        slugs = list(field.queryset.values_list("slug", flat=True))
        if named in slugs:
            self.initial.setdefault("admission", Admission.LEAGUE.value)
        self.has_leagues = bool(slugs)
        if not slugs:
            self._withhold("admission", Admission.LEAGUE)
        field.error_messages["invalid_choice"] = _("Only a league's members can host its tournaments.")

    def more_is_at_fault(self) -> bool:
        return bool(self.errors.keys() & {"minutes", "rounds", "repeat", "seeding", "bots", "absence"})

    def pairs_so_far(self) -> int:
        return int(self._so_far("size"))

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("when") != "later":
            self.errors.pop("starts_at", None)  # it is out of sight
            cleaned["starts_at"] = None
        elif not self.errors.keys() & {"starts_at", "time_zone"}:
            try:
                cleaned["starts_at"] = _start(cleaned["starts_at"], cleaned["time_zone"])
            except ValidationError as error:
                self.add_error("starts_at", error)
        return cleaned

    def settings(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        online = {"hall_tables": 0, "rated": cleaned.get("rated", False)}
        return super().settings() | {name: cleaned[name] for name in _AS_CHOSEN} | online

    def follow_up(self, tournament: Tournament) -> None:
        super().follow_up(tournament)
        if self.cleaned_data["playing"]:
            entering.enter(self.host, tournament)


def _fitted_to_format(chosen: Mapping[str, Any]) -> dict[str, Any]:
    """The page hides what does not apply to the format, but still sends it."""
    format_ = chosen["format"]
    return {
        "minutes": chosen["arena_minutes" if format_ == Format.ARENA else "minutes"],
        "rounds": chosen["rounds"] if format_ in (Format.SWISS, Format.MIXER) else 0,
        "third_place": format_ == Format.SINGLE and chosen.get("third_place", False),
    }


def _start(wall_time: datetime | None, zone: str) -> datetime:
    if wall_time is None:
        raise ValidationError(_("Choose a date and a time, or start now."))
    moment = moment_in(ZoneInfo(zone), wall_time)
    if moment < timezone.now():
        raise ValidationError(_("That time has already passed in %(zone)s."), params={"zone": zone})
    return moment
