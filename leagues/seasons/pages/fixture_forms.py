"""The forms about rounds and fixtures."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.engine.ending import can_win_from_behind
from games.live.refusals import Refused
from leagues.seasons.models import Entry, Fixture, Place, Round, RoundStatus
from leagues.seasons.pages.fields import Day, ReasonForm, StepForm, Username, WallTime, Zone
from leagues.seasons.queries import named_entries
from leagues.seasons.results.recording import LARGEST_SCORE, verdict_to_restore
from leagues.seasons.times import moment_in
from leagues.seasons.verdicts import result_text, score_text


class RoundDatesForm(ReasonForm):
    opens_on = Day(label=_("First day"))
    play_by = Day(label=_("Play by"))
    common_start = WallTime(label=_("Common start time (optional)"), required=False)

    def prepare(self) -> None:
        super().prepare()
        round_: Round = self.subject
        start = round_.common_start and round_.common_start.astimezone(round_.season.zone).replace(tzinfo=None)
        self.initial = {"opens_on": round_.opens_on, "play_by": round_.play_by, "common_start": start}
        text = _("In %(zone)s. It becomes every match's agreed time, which suits duplicate.")
        self.fields["common_start"].help_text = text % {"zone": round_.season.time_zone}
        self.fields["reason"].required = round_.status != RoundStatus.DRAFT

    def clean_common_start(self) -> Any:
        wall_time = self.cleaned_data["common_start"]
        first, last = self.cleaned_data.get("opens_on"), self.cleaned_data.get("play_by")
        if wall_time and first and last and not first <= wall_time.date() <= last:
            raise ValidationError(_("The start time must be on one of the round's days."))
        return wall_time and moment_in(self.subject.season.zone, wall_time)


class SwapForm(StepForm):
    one = forms.ModelChoiceField(Entry.objects.none(), label=_("Swap"))
    other = forms.ModelChoiceField(Entry.objects.none(), label=_("With"))

    def prepare(self) -> None:
        for field in self.fields.values():
            field.queryset = named_entries().filter(places__fixture__round=self.subject).distinct()  # type: ignore[attr-defined]


class ProposeForm(StepForm):
    when = WallTime(label=_("Date and time"))
    zone = Zone(label=_("Your time zone"), help_text=_("The others see the time in theirs."))

    def prepare(self) -> None:
        zone = self.fields["zone"]
        assert isinstance(zone, Zone)
        zone.start_at(self.data.get("zone") or self.actor.time_zone, self.subject.season.time_zone)

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.cleaned_data["moment"] = moment_in(ZoneInfo(self.cleaned_data["zone"]), self.cleaned_data["when"])
            except ValidationError as error:
                self.add_error("when", error)
        return self.cleaned_data


class AcceptTimeForm(StepForm):
    moment = forms.DateTimeField(widget=forms.HiddenInput)

    def prepare(self) -> None:
        self.initial["moment"] = self.subject.proposed_at and self.subject.proposed_at.isoformat()


class PointsForm(StepForm):
    def prepare(self) -> None:
        fixture: Fixture = self.subject
        known = fixture.reported or fixture.shown_points or []
        for side, name in enumerate(fixture.side_names()):
            field = forms.IntegerField(label=name, min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE)
            field.initial = known[side] if side < len(known) else None
            self.fields[f"points_{side}"] = field
        if can_win_from_behind(fixture.season.game_rules):
            self.fields["winner"] = forms.TypedChoiceField(
                label=_("Winner"),
                choices=[("", _("The side with the higher score")), *enumerate(fixture.side_names())],
                coerce=int,
                empty_value=None,
                required=False,
                initial=fixture.winner if fixture.winner_against_the_score else fixture.reported_winner,
            )

    def winner(self) -> int | None:
        return self.cleaned_data.get("winner")

    def points(self) -> list[int]:
        return [self.cleaned_data[name] for name in self.fields if name.startswith("points_")]


class CorrectForm(PointsForm, ReasonForm):
    def prepare(self) -> None:
        PointsForm.prepare(self)
        ReasonForm.prepare(self)


class ForfeitForm(ReasonForm):
    # A model field would pass the ids to the database, and SQLite fails on a huge one.
    entries = forms.MultipleChoiceField(
        label=_("Who forfeits"), help_text=_("Check both for a double forfeit."), widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        super().prepare()
        self.playing = {str(entry.pk): entry for entry in named_entries().filter(places__fixture=self.subject)}
        self.fields["entries"].choices = [(pk, entry.name) for pk, entry in self.playing.items()]  # type: ignore[attr-defined]

    def clean_entries(self) -> set[Entry]:
        return {self.playing[pk] for pk in self.cleaned_data["entries"]}


class DisputeForm(ReasonForm):
    shown = forms.JSONField(widget=forms.HiddenInput, required=False)
    winner = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        super().prepare()
        if points := self.subject.reported:
            winner = self.subject.reported_winner
            self.initial = {**self.initial, "shown": points, "winner": winner}
            self.note = f"{score_text(self.subject, points, winner)}."

    def clean_shown(self) -> list[int] | None:
        shown = self.cleaned_data["shown"]
        return shown if isinstance(shown, list) else None


class RestoreForm(ReasonForm):
    """Its link has `changes`, so that going Back to it cannot undo one thing more."""

    changes = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        super().prepare()
        self.initial.setdefault("changes", len(self.subject.superseded))
        try:
            result = result_text(self.subject, verdict_to_restore(self.subject))
            self.note = _("It goes back to %(result)s") % {"result": result}
        except Refused as refusal:
            self.note = str(refusal)


class SubstituteForm(ReasonForm):
    place = forms.ModelChoiceField(Place.objects.none(), label=_("In place of"))
    player = Username(
        label=_("The substitute's username"), required=False, help_text=_("Leave it empty to undo a substitution.")
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["place"].queryset = self.subject.places.all()  # type: ignore[attr-defined]
