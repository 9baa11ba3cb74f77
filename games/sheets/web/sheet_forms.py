"""Who is playing, and by which rules."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy as _

from games.engine import RefusedRules, Rules
from games.engine.records.written import Penalty
from games.players.models import Player
from games.players.names import tidy_title
from games.players.web.forms import Title
from games.sheets.models import LONGEST_NAME, PENALTIES, Sheet
from games.tables.choosing.house_rules import lay_over
from games.tables.web.rules_form import RulesForm, initial_for


class NamesForm(forms.Form):
    renege_penalty = forms.ChoiceField(label=_("A renege costs"), choices=PENALTIES, initial=Penalty.TRICKS.value)

    def seat(self, rules: Rules) -> None:
        self.seating = rules
        for seat in range(rules.players):
            label = gettext("Player %(number)d") % {"number": seat + 1}
            box = forms.TextInput({"autocomplete": "off", "autocapitalize": "words", "placeholder": gettext("Name")})
            self.fields[f"name_{seat}"] = Title(label=label, max_length=LONGEST_NAME, required=False, widget=box)

    def seat_fields(self) -> list[list[forms.BoundField]]:
        """By side."""
        return [[self[f"name_{seat}"] for seat in self.seating.seats_of(side)] for side in range(self.seating.sides)]

    def names(self) -> list[str]:
        boxes = (self[f"name_{seat}"] for seat in range(self.seating.players))
        return [tidy_title(box.value() or "") or str(box.label) for box in boxes]


class NewSheetForm(NamesForm, RulesForm):
    dealer = forms.TypedChoiceField(label=_("Who deals first"), coerce=int, initial=0)

    def __init__(self, data: Any, player: Player | None, typed: Mapping[str, Any]) -> None:
        """`typed` is what the address holds: the choices so far, or rules to start from."""
        self.player = player
        super().__init__(data, initial=dict(typed))
        self.fields["save_as"].help_text = _("Optional. They are saved, and offered for your next sheet or table.")
        self.seat(self._rules_so_far())
        self.fields["dealer"].choices = list(enumerate(self.names()))  # type: ignore[attr-defined]

    def _rules_so_far(self) -> Rules:
        with suppress(RefusedRules):
            return lay_over(self.base_rules, self._chosen())
        return Rules(players=self.chosen_number("players"), team_size=1)  # no name is lost while a clash is mended


class EventSheetForm(NamesForm):
    """The event sets the rules."""

    def __init__(self, data: Any, sheet: Sheet, initial: Mapping[str, Any]) -> None:
        self.sheet = sheet
        names = {f"name_{seat}": name for seat, name in enumerate(sheet.names)}
        super().__init__(data, initial={**names, "renege_penalty": sheet.renege_penalty, **initial})
        self.fields["renege_penalty"].disabled = sheet.is_penalty_fixed
        self.seat(sheet.game_rules)

    def named_rules(self) -> tuple[Rules, str]:
        return self.sheet.game_rules, self.sheet.rules_name


class AmendForm(EventSheetForm, RulesForm):
    def __init__(self, data: Any, sheet: Sheet, typed: Mapping[str, Any], player: Player) -> None:
        self.player, rules = player, sheet.game_rules
        standing = initial_for(rules)
        super().__init__(data, sheet, standing | dict(typed))
        fitting = {
            name for name, it in self.games.items() if (it.players, it.team_size) == (rules.players, rules.team_size)
        }
        preset: Any = self.fields["preset"]
        preset.choices = [choice for choice in preset.choices if choice[0] in {*fitting, standing["preset"]}]
        self.idle = {*self.idle, "players", "team_size"}

    def named_rules(self) -> tuple[Rules, str]:
        rules = self.cleaned_data["rules"]
        return rules, self.rules_name() or (self.sheet.rules_name if rules == self.sheet.game_rules else "")
