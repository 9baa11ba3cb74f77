"""The released form for a roster's file. Pages now use `leagues.seasons.pages.roster.step`."""

from django import forms
from django.core.exceptions import ValidationError

from leagues.rosters import LARGEST_FILE, BadRoster, RosterRow, read_roster


class RosterForm(forms.Form):
    file = forms.FileField()

    def clean_file(self) -> list[RosterRow]:
        try:
            return read_roster(self.cleaned_data["file"].read(LARGEST_FILE + 1))
        except BadRoster as error:
            raise ValidationError(str(error)) from error
