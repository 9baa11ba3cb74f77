"""The forms that set up a league and its seasons."""

from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.engine import Rules
from games.tables.web.rules_form import RulesForm, initial_for
from games.tables.wording.rules import CLOCKS
from leagues.seasons.models import Admission, Format, League, Season, SeasonStatus
from leagues.seasons.pages.fields import Day, StepForm, Username, Usernames, Zone
from leagues.seasons.setup import FROZEN

_MOST_DIVISIONS = 12
_FORMATS = {
    Format.ROUND_ROBIN: _("Fixed pairs. Each meets every other once."),
    Format.DOUBLE_ROUND_ROBIN: _("Fixed pairs. Each meets every other twice."),
    Format.SWISS: _("Fixed pairs, in few rounds. Winners meet winners."),
    Format.ROTATION: _("Individuals, with a new partner each round."),
    Format.OPEN: _("Individuals play each other at any time, ranked by rating."),
}
_SETTINGS = ("name", "time_zone", "starts_on", "ends_on", "admission", "cap", "automatic", "movers", *FROZEN)


def _field(model: Any, name: str, **options: Any) -> Any:
    return model._meta.get_field(name).formfield(**options)


class LeagueForm(StepForm):
    name = _field(League, "name")
    description = _field(League, "description", widget=forms.Textarea({"rows": 3}))
    is_public = _field(League, "is_public")
    organisers = Usernames(_("Organizers"))

    def prepare(self) -> None:
        league: League = self.subject
        self.initial = {name: getattr(league, name) for name in ("name", "description", "is_public")}
        if league.is_hidden:
            self.fields["is_public"].disabled = True
            self.fields["is_public"].help_text = _("It cannot be public while the site's staff have it hidden.")
        if not self.actor.is_staff:
            del self.fields["organisers"]
        elif league.pk:
            self.initial["organisers"] = list(league.organisers.all())

    def league(self) -> League:
        league: League = self.subject
        for name in "name", "description", "is_public":
            setattr(league, name, self.cleaned_data[name])
        return league


class AnnouncementForm(StepForm):
    text = forms.CharField(label=_("Announcement"), max_length=2000, widget=forms.Textarea({"rows": 5}))


class AddMemberForm(StepForm):
    player = Username(label=_("Username"))


class LeagueTableForm(StepForm, RulesForm):
    clock = forms.TypedChoiceField(label=_("Time for each turn"), choices=CLOCKS, coerce=int, initial=60)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.player = kwargs["actor"]
        super().__init__(*args, **kwargs)


class DatesForm(StepForm):
    name = forms.CharField(label=_("Name"), max_length=60)
    starts_on = Day(label=_("First day"))
    ends_on = Day(label=_("Last day"), help_text=_("The rounds are spread evenly up to it."))


class NextSeasonForm(DatesForm):
    def prepare(self) -> None:
        last: Season = self.subject
        start = last.today() + timedelta(days=7)
        name = _("Season %(number)d") % {"number": last.league.seasons.count() + 1}
        self.initial = {"name": name, "starts_on": start, "ends_on": start + (last.ends_on - last.starts_on)}


class SeasonForm(DatesForm, RulesForm):
    """Its subject is the season to change, or the league to make one in."""

    time_zone = Zone(label=_("Time zone"), help_text=_("A round's days begin and end in it."))
    format = forms.ChoiceField(
        label=_("Format"),
        choices=lambda: [
            (name.value, format_html("<strong>{}</strong> <small>{}</small>", name.label, line))
            for name, line in _FORMATS.items()
        ],
        widget=forms.RadioSelect,
    )
    knockout = forms.TypedChoiceField(
        label=_("End with a knockout"),
        choices={0: _("No"), 2: _("A final"), 4: _("The top 4"), 8: _("The top 8"), 16: _("The top 16")},
        coerce=int,
    )
    duplicate_hands = forms.TypedChoiceField(
        label=_("Duplicate"),
        help_text=_("For pairs: every table of a round plays the same deals. No other ending or misdeal applies."),
        choices=lambda: [(0, _("No")), *((n, _("%(count)d deals") % {"count": n}) for n in (2, 4, 6, 8, 12, 16))],
        coerce=int,
    )
    round_count = _field(Season, "round_count", min_value=1, max_value=100)
    clock = forms.TypedChoiceField(label=_("Time for each turn"), choices=CLOCKS, coerce=int)
    admission = forms.ChoiceField(label=_("Entry"), choices=Admission.choices)
    cap = _field(Season, "cap", min_value=2, max_value=1000)
    divisions = forms.CharField(
        label=_("Divisions"), help_text=_("Their names, top first, separated by commas."), max_length=500
    )
    movers = _field(Season, "movers", max_value=64)
    automatic = _field(Season, "automatic")

    # For the admin, which lists them as they come. The rules' many fields follow.
    field_order = [
        *("name", "starts_on", "ends_on", "time_zone", "format", "knockout", "duplicate_hands", "round_count"),
        *("admission", "cap", "divisions", "movers", "automatic", "clock"),
    ]

    def __init__(self, *args: Any, subject: League | Season, **kwargs: Any) -> None:
        self.player = kwargs["actor"]
        self.season = subject if isinstance(subject, Season) else _first_draft(subject)
        initial = {name: getattr(self.season, name) for name in _SETTINGS} | initial_for(self.season.game_rules)
        names = self.season.divisions.values_list("name", flat=True) if self.season.pk else [_("Division 1")]
        typed = kwargs.pop("initial", {})
        self.needs_zone = not self.season.pk and "time_zone" not in typed
        initial |= {"divisions": ", ".join(map(str, names)), **typed}
        super().__init__(*args, subject=subject, initial=initial, **kwargs)

    def prepare(self) -> None:
        if self.needs_zone and not (self.actor.time_zone or self.is_bound):
            self.fields["time_zone"].widget.attrs["data-guess-zone"] = ""
        elif self.needs_zone:
            self.initial["time_zone"] = self.actor.time_zone
        self.is_frozen = self.season.status != SeasonStatus.ENTERING
        for name, field in self.fields.items():
            field.disabled = self.is_frozen and (name in FROZEN or name in RulesForm.base_fields)

    def clean_divisions(self) -> list[str]:
        names = [name.strip() for name in self.cleaned_data["divisions"].split(",") if name.strip()]
        if not 1 <= len(set(names)) == len(names) <= _MOST_DIVISIONS or max(map(len, names)) > 40:
            text = _("Give 1 to %(most)d different names, of at most 40 characters each.")
            raise ValidationError(text, params={"most": _MOST_DIVISIONS})
        return names

    def edited(self) -> Season:
        self.save_if_named(self.actor)
        values = self.cleaned_data | {"rules": self.cleaned_data["rules"].options()}
        for name in _SETTINGS:
            if not (self.is_frozen and name in FROZEN):
                setattr(self.season, name, values[name])
        return self.season


def _first_draft(league: League) -> Season:
    start = timezone.localdate() + timedelta(days=7)
    return Season(
        league=league,
        name=_("Season %(number)d") % {"number": league.seasons.count() + 1},
        time_zone="UTC",
        starts_on=start,
        ends_on=start + timedelta(weeks=15, days=-1),
        rules=Rules().options(),
    )
