"""Choosing rules: a preset or a saved game, and house rules that are left blank to follow it."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.text import get_text_list
from django.utils.translation import gettext_lazy as _

from games.engine import PRESETS, Option, RefusedRules, Rules, nearest_preset, outdated_options
from games.players.models import Player
from games.players.web.forms import Title
from games.tables.choosing.clashes import with_labels
from games.tables.choosing.fields import Choice, as_option, as_text
from games.tables.choosing.house_rules import at_fault, lay_over
from games.tables.choosing.options import GROUPS, OptionsForm
from games.tables.choosing.relevance import idle_options
from games.tables.choosing.saved import LONGEST_RULES_NAME, save_rules, why_not_saved
from games.tables.choosing.summary import summary
from games.tables.storage.codec import stored_rules
from games.tables.wording.rules import PRESET_WORDS

_SHOWN_AT_FIRST = 4
_OPTIONS = tuple(Rules().options())


class OptionBox(forms.BoundField):
    """An option as the page shows it."""

    form: "RulesForm"

    @property
    def is_filled(self) -> bool:
        return self.value() not in ("", None)

    @property
    def is_shown(self) -> bool:
        """What was typed is never hidden, though it may no longer matter."""
        return self.is_filled or self.name not in self.form.idle

    @property
    def choice(self) -> str:
        return f"{self.label}: {getattr(self.field, 'labels', {}).get(self.value(), self.value())}"


class RulesForm(OptionsForm):
    """There is a field for each option of the rules. Once valid, `cleaned_data["rules"]` holds them."""

    player: Player | None = None  # whose saved games are offered; set it before calling __init__

    preset = forms.ChoiceField(label=_("Game"), initial="classic", widget=forms.RadioSelect)
    save_as = Title(
        label=_("Name these rules"),
        help_text=_("Optional. They are saved, and offered whenever you create a table or a season."),
        max_length=LONGEST_RULES_NAME,
        required=False,
    )
    replace_saved = forms.BooleanField(
        label=_("Replace my saved game of that name"),
        required=False,
        widget=forms.CheckboxInput({"autocomplete": "off", "data-once": ""}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        saved = list(self.player.saved_rules.all()) if self.player else []
        self.saved = {game.name: stored_rules(game.rules) for game in saved}
        self.games = {f"saved-{game.pk}": self.saved[game.name] for game in saved} | PRESETS
        words = {f"saved-{game.pk}": (game.name, summary(self.saved[game.name])) for game in saved} | PRESET_WORDS
        self.fields["preset"].choices = [  # type: ignore[attr-defined]
            (name, format_html("<strong>{}</strong> <small>{}</small>", *words[name])) for name in words
        ]
        self.saved_names = {f"saved-{game.pk}": game.name for game in saved}
        self.shown_at_first = len(saved) + _SHOWN_AT_FIRST
        self.base_rules = self.games.get(self["preset"].value(), PRESETS["classic"])
        chosen = self._chosen()
        try:
            rules = lay_over(self.base_rules, chosen)
            self.shown, self.idle = rules.options(), idle_options(rules)
        except RefusedRules:
            self.shown, self.idle = self.base_rules.options() | chosen, set()  # any option may be the way out
        for name in _OPTIONS:
            _hint(self.fields[name], as_text(getattr(self.base_rules, name) if name in chosen else self.shown[name]))

    def usual_games(self) -> list[Any]:
        return list(self["preset"])[: self.shown_at_first]

    def more_games(self) -> list[Any]:
        return list(self["preset"])[self.shown_at_first :]

    def chose_from_more(self) -> bool:
        return any(game.data["selected"] for game in self.more_games())

    def house_rules(self) -> list[tuple[Any, list[OptionBox]]]:
        return [
            (title, [OptionBox(self, self.fields[name], name) for name in names.split()]) for title, names in GROUPS
        ]

    def groups(self) -> list[dict[str, Any]]:
        """Each is folded unless it holds an error, so its heading says what was chosen in it."""
        return [
            {
                "title": title,
                "boxes": boxes,
                "choices": [box.choice for box in boxes if box.is_filled],
                "is_shown": any(box.is_shown for box in boxes),
                "is_open": any(box.errors for box in boxes),
            }
            for title, boxes in self.house_rules()
        ]

    def has_house_rules(self) -> bool:
        return any(self[name].value() not in ("", None) or self[name].errors for name in (*_OPTIONS, "save_as"))

    def chosen_number(self, name: str) -> int:
        """An option as it stands on the page so far, whether or not the rest is valid."""
        return int(self.shown[name] or 0)

    def clean(self) -> dict[str, Any]:
        if not self.errors.keys() & {"preset", *_OPTIONS}:
            self._clean_rules(self.games[self.cleaned_data["preset"]], self._chosen())
        return self.cleaned_data

    def save_if_named(self, player: Player) -> None:
        if name := self.cleaned_data["save_as"]:
            save_rules(player, name, self.cleaned_data["rules"])

    def rules_name(self) -> str:
        """The name that was typed, or else a saved game's if it is played as it was saved."""
        game = self.cleaned_data["preset"]
        is_unchanged = self.games[game] == self.cleaned_data["rules"]
        return str(self.cleaned_data["save_as"] or (self.saved_names.get(game, "") if is_unchanged else ""))

    def _chosen(self) -> dict[str, Option]:
        """The options that are filled in, and can be read."""
        chosen = {}
        for name in _OPTIONS:
            with suppress(ValidationError):
                if (value := self.fields[name].clean(self[name].value())) not in ("", None):
                    chosen[name] = as_option(value)
        return chosen

    def _clean_rules(self, game: Rules, chosen: dict[str, Option]) -> None:
        try:
            rules = self.cleaned_data["rules"] = lay_over(game, chosen)
        except RefusedRules as refusal:
            self._refuse(at_fault(game, chosen, refusal), str(refusal))
        else:
            if not self.fields["preset"].disabled:  # frozen rules play on as they are
                for name, reason in outdated_options(rules).items():
                    self._refuse([name], reason)
            self._check_name(self.cleaned_data.get("save_as"), rules)

    def _refuse(self, names: list[str], reason: str) -> None:
        reason = with_labels(reason)
        labels = get_text_list([f"“{self.fields[name].label}”" for name in names], str(_("or")))
        self.add_error(None, _("Change %(options)s, or choose another game.") % {"options": labels} + f" {reason}")
        for name in names:
            self.add_error(name, reason)

    def _check_name(self, name: str | None, rules: Rules) -> None:
        if name and (fault := why_not_saved(self.saved, name, rules, self.cleaned_data["replace_saved"])):
            self.add_error(None, fault)  # the field is far down the page
            self.add_error("save_as", fault)


def initial_for(rules: Rules) -> dict[str, str]:
    """What to fill a `RulesForm` with, for it to come to these rules."""
    preset = nearest_preset(rules)
    differing = rules.options().items() - PRESETS[preset].options().items()
    return {"preset": preset, **{name: as_text(value) for name, value in differing}}


def _hint(field: forms.Field, value: str) -> None:
    """Show what a blank field stands for. Every value has an entry of its own too, so a choice outlasts a redraw."""
    if isinstance(field, Choice):
        field.choices = {"": _("%(value)s (default)") % {"value": field.labels[value]}, **field.labels}
    else:
        field.widget.attrs["placeholder"] = value
