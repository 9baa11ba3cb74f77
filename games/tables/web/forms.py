from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Rules
from games.players.accounts.guests import clean_guest_name
from games.players.models import Player
from games.players.names import LONGEST_NAME
from games.players.web.forms import Title
from games.tables.choosing.saved import LONGEST_RULES_NAME, saved_by, why_not_saved
from games.tables.choosing.usual import Usual
from games.tables.state import Occupant, Person
from games.tables.web.rules_form import RulesForm
from games.tables.wording.rules import BOT_LEVELS, CLOCKS, PRESET_WORDS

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

    def columns(self) -> dict[str, Any]:
        return {
            "listed": self.cleaned_data["visibility"] == "listed",
            "clock": self.cleaned_data["clock"] or 0,
            "spectators": not self.cleaned_data["no_spectators"],
            "rules_name": self.rules_name(),
        }


class BotLevelForm(forms.Form):
    bot = forms.ChoiceField(label=_("Bot level"), choices=BOT_LEVELS, required=False)


class PlayNowForm(BotLevelForm):
    """Whatever is left out is as it was last time."""

    preset = forms.ChoiceField(
        label=_("Game"), choices={name: title for name, (title, _line) in PRESET_WORDS.items()}, required=False
    )

    def laid_over(self, usual: Usual) -> Usual:
        bot, preset = self.cleaned_data["bot"] or usual.bot, self.cleaned_data["preset"]
        return Usual(PRESETS[preset], "", bot) if preset else usual._replace(bot=bot)


class UseRulesForm(AskForm, BotLevelForm):
    """What to do with rules that are already settled. None of the buttons needs anything typed, but for saving."""

    do = forms.ChoiceField(choices=[(name, name) for name in ("play", "table", "save", "tune", "score")])
    rules_name = Title(label=_("Name these rules"), max_length=LONGEST_RULES_NAME)
    replace_saved = RulesForm.base_fields["replace_saved"]

    def __init__(self, *args: Any, rules: Rules, sent_as: str = "", **kwargs: Any) -> None:
        """`sent_as` is the name in the link that they came by."""
        super().__init__(*args, **kwargs)
        self.rules, self.sent_as, self.is_name_taken = rules, sent_as, False
        self.saved = saved_by(self.player)
        self.is_saved = self.saved.get(sent_as) == rules
        if "name" in self.fields:
            self.fields["name"].widget.attrs["placeholder"] = _("Optional")
        self.fields["rules_name"].initial = sent_as
        self.fields["rules_name"].widget.attrs["placeholder"] = _("Optional: Grandma's rules, say")

    def saves(self) -> bool:
        """Naming rules saves them. Playing someone else's does not."""
        name, action = self.cleaned_data.get("rules_name"), self.cleaned_data.get("do")
        return action == "save" or bool(name and name != self.sent_as and action not in ("tune", "score"))

    def clean(self) -> dict[str, Any]:
        if self.saves() and "rules_name" in self.cleaned_data:
            name = self.cleaned_data["rules_name"]
            if not name:
                self.add_error("rules_name", _("Give the rules a name, to save them."))
            elif fault := why_not_saved(self.saved, name, self.rules, self.cleaned_data["replace_saved"]):
                self.is_name_taken = name in self.saved
                self.add_error("rules_name", fault)
        return self.cleaned_data
