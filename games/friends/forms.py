from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.friends.challenges import BOT, OPEN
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


class SeatsForm(forms.Form):
    """The other two seats of a casual challenge."""

    def __init__(self, *args: Any, friend: Player, friends: Sequence[Player], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        others = {str(other.pk): other for other in friends if other != friend}
        choices = [(BOT, _("A bot")), (OPEN, _("Anyone with the link")), *((pk, it.name) for pk, it in others.items())]
        labels = {"partner": _("Your partner"), "their_partner": _("%(name)s's partner") % {"name": friend.name}}
        for name, label in labels.items():
            self.fields[name] = forms.TypedChoiceField(
                label=str(label), choices=choices, coerce=lambda value: others.get(value, value)
            )
