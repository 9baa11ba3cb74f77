from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.live.refusals import Refused
from games.tables.seats.chat import tidy
from games.tables.web.forms import GuestNameForm


class EnterForm(GuestNameForm):
    team = forms.CharField(label=_("Team name (optional)"), max_length=40, required=False)

    def __init__(self, *args: Any, in_pairs: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not in_pairs:
            del self.fields["team"]

    def clean_team(self) -> str:
        if self.cleaned_data["team"] and "pair" not in self.data:
            raise forms.ValidationError(_("A team name is for a pair. Enter with a partner, or clear it."))
        try:
            return self.cleaned_data["team"] and tidy(self.cleaned_data["team"])
        except Refused as refusal:
            raise forms.ValidationError(_("A team name needs something that can be seen.")) from refusal


class MuteForm(forms.Form):
    other = forms.IntegerField(min_value=1, max_value=2**31 - 1)
    do = forms.ChoiceField(choices=[("mute", "mute"), ("unmute", "unmute")])
