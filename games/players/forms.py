from typing import Any

from django import forms

from games.players.guests import clean_guest_name
from games.players.models import Player


class SettingsForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["guest_name", "always_look"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.is_guest:
            del self.fields["guest_name"]

    def clean_guest_name(self) -> str:
        name = self.cleaned_data["guest_name"]
        return clean_guest_name(name) if name else self.instance.guest_name
