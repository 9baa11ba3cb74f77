from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.players.models import Player, member_named


class AskForm(forms.Form):
    username = forms.CharField(
        label=_("Their username"),
        max_length=150,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def clean_username(self) -> Player:
        if member := member_named(self.cleaned_data["username"]):
            return member
        raise ValidationError(_("No member has that name."))
