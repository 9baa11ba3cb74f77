from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.players.accounts.guests import clean_guest_name
from games.players.models import Player
from games.players.names import LONGEST_NAME
from games.tables.state import Occupant, Person
from games.tables.web.rules_form import RulesForm
from games.tables.wording.rules import BOT_LEVELS, CLOCKS

_MOST_SEATS = 8


class GuestNameForm(forms.Form):
    """Asks a visitor, or a guest, what to call them. A member is not asked."""

    name = forms.CharField(
        label=_("Your name"),
        max_length=LONGEST_NAME,
        error_messages={"required": _("Choose a name, so that the others know who you are.")},
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def __init__(self, *args: Any, player: Player | None, **kwargs: Any) -> None:
        self.player = player
        super().__init__(*args, **kwargs)
        if player and not player.is_guest:
            del self.fields["name"]
        elif player:
            self.fields["name"].initial = player.name
            self.fields["name"].required = False

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        return name and clean_guest_name(name)


class SitForm(GuestNameForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["form"] = "command"


class AskForm(GuestNameForm):
    """Asking for a guest's seat is one press, so it needs no name."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.required = False


class NewTableForm(GuestNameForm, RulesForm):
    clock = forms.TypedChoiceField(label=_("Time for each turn"), choices=CLOCKS, coerce=int, required=False, initial=0)
    visibility = forms.ChoiceField(
        label=_("Who can join"),
        choices={"link": _("Only people with the link"), "listed": _("Anyone: list it on the home page")},
        initial="link",
        widget=forms.RadioSelect,
    )
    no_spectators = forms.BooleanField(label=_("No spectators once play has begun"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = {"": _("A person"), **BOT_LEVELS}
        sides = max(2, self.chosen_number("players") // self.chosen_number("team_size"))
        for seat in range(1, _MOST_SEATS):
            partner = seat % sides == 0
            label = _("Seat %(number)d: your partner") if partner else _("Seat %(number)d: opponent")
            field = forms.ChoiceField(label=label % {"number": seat + 1}, choices=choices, required=False)
            self.fields[f"seat_{seat}"] = field

    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat_{seat}"] for seat in range(1, self.chosen_number("players"))]

    def seats(self, host: Person) -> list[Occupant]:
        others = range(1, self.cleaned_data["rules"].players)
        return [Occupant(host), *(Occupant(bot=self.cleaned_data[f"seat_{seat}"]) for seat in others)]
