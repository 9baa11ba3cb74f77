"""The forms about who is in a season."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext_lazy as _

from games.players.models import Player
from leagues.seasons.models import Division, Member, SeasonStatus
from leagues.seasons.pages.fields import ReasonForm, StepForm, Username, Zone, find_member


class Invitee(forms.CharField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, max_length=254, help_text=_("A username, or a name and an e-mail address."))

    def clean(self, value: Any) -> Member:
        *words, last = super().clean(value).replace(",", " ").split() or [""]
        if "@" not in last.removeprefix("@"):
            return Member(invited=find_member(" ".join([*words, last])))
        email = last.strip("<>").lower()
        validate_email(email)
        return Member(roster_name=(" ".join(words) or email.partition("@")[0])[:80], email=email)


class JoiningForm(StepForm):
    """Asks a player who has no time zone yet for theirs."""

    def prepare(self) -> None:
        if not self.actor.time_zone:
            zone = Zone(label=_("Your time zone"), help_text=_("Times are shown to you in it."), required=False)
            zone.start_at(self.data.get("zone", ""), self.subject.season.time_zone)
            self.fields["zone"] = zone

    def save_zone(self) -> None:
        if zone := self.cleaned_data.get("zone"):
            Player.objects.filter(pk=self.actor.pk, time_zone="").update(time_zone=zone)


class SignUpForm(JoiningForm):
    partner = Username(
        label=_("Your partner's username"),
        help_text=_("Leave it empty to get a link that you can send them."),
        required=False,
    )
    team = forms.CharField(label=_("Team name (optional)"), max_length=60, required=False)

    def prepare(self) -> None:
        if self.subject.entry_size == 1:
            self.fields.clear()
        super().prepare()


class AddEntryForm(ReasonForm):
    first = Invitee(_("Player"))
    second = Invitee(_("Partner"))
    team = forms.CharField(label=_("Team name (optional)"), max_length=60, required=False)
    division = forms.ModelChoiceField(
        Division.objects.none(), label=_("Division"), required=False, empty_label=_("Wherever fits")
    )

    def prepare(self) -> None:
        super().prepare()
        self.fields["division"].queryset = self.subject.divisions.all()  # type: ignore[attr-defined]
        self.fields["reason"].required = self.subject.status != "entering"
        if self.subject.entry_size == 1:
            del self.fields["second"], self.fields["team"]

    def clean_second(self) -> Member:
        first, second = self.cleaned_data.get("first"), self.cleaned_data["second"]
        if first and (first.invited, first.email) == (second.invited, second.email):
            raise ValidationError(_("The partner must be someone else."))
        return second  # type: ignore[no-any-return]

    def members(self) -> list[Member]:
        return [self.cleaned_data[name] for name in ("first", "second") if name in self.fields]


class ApproveForm(ReasonForm):
    def prepare(self) -> None:
        if self.subject.season.status == SeasonStatus.ENTERING:
            del self.fields["reason"]


class MoveForm(StepForm):
    division = forms.ModelChoiceField(Division.objects.none(), label=_("Division"), empty_label=None)

    def prepare(self) -> None:
        self.fields["division"].queryset = self.subject.season.divisions.all()  # type: ignore[attr-defined]
        self.initial["division"] = self.subject.division_id


class ReplaceForm(ReasonForm):
    newcomer = Invitee(_("Give the place to"))
