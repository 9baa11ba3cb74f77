"""The fields that a league's forms share."""

from datetime import date, datetime
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from games.players.models import Player, member_named
from games.players.preferences import zone_choices

_FIRST_DAY, _LAST_DAY = date(2000, 1, 1), date(2199, 12, 31)


class StepForm(forms.Form):
    """A form about one thing in a league, filled in by `actor`."""

    note = ""  # what the step would do to this very subject

    def __init__(self, *args: Any, subject: Any, actor: Player, **kwargs: Any) -> None:
        self.subject = subject
        self.actor = actor
        super().__init__(*args, **kwargs)
        self.prepare()

    def prepare(self) -> None:
        """Fit the fields to the subject."""


class ReasonForm(StepForm):
    reason = forms.CharField(label=_("Reason"), max_length=300, help_text=_("It goes into the league's log."))

    def prepare(self) -> None:
        self.fields["reason"] = self.fields.pop("reason")  # last on the page


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    default_validators = [MinValueValidator(_FIRST_DAY), MaxValueValidator(_LAST_DAY)]


class WallTime(forms.CharField):
    """A date and a time with no zone. Django's own field would read it in the server's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def clean(self, value: Any) -> datetime | None:
        if not (text := super().clean(value)):
            return None
        try:
            moment = datetime.fromisoformat(text)
        except ValueError as error:
            raise ValidationError(_("Enter a date and a time, such as 2027-03-14 19:30.")) from error
        if moment.tzinfo or not _FIRST_DAY <= moment.date() <= _LAST_DAY:
            raise ValidationError(_("Enter a date and a time, such as 2027-03-14 19:30."))
        return moment.replace(second=0, microsecond=0)


class Zone(forms.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=lambda: zone_choices().items(), **kwargs)

    def start_at(self, known: str, fallback: str) -> None:
        """Where no zone is known yet, the page's script offers the device's own."""
        self.initial = known or fallback
        if not known:
            self.widget.attrs["data-guess-zone"] = ""


class Username(forms.CharField):
    def clean(self, value: Any) -> Player | None:
        name = super().clean(value)
        return find_member(name) if name else None


class Usernames(forms.CharField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, max_length=1000, required=False, help_text=_("Usernames, separated by commas."))

    def prepare_value(self, value: str | list[Player] | None) -> str | None:
        return ", ".join(player.username for player in value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Player]:
        return [find_member(name) for name in super().clean(value).replace(",", " ").split()]


def find_member(name: str) -> Player:
    player = member_named(name.strip().removeprefix("@"))
    if player is None or not player.is_active:
        raise ValidationError(_("There is no member called %(name)s."), params={"name": name[:40]})
    return player
