"""Choosing rules: a preset, and house rules that are left blank to follow it."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.engine.errors import RefusedRules
from games.engine.presets import PRESETS, nearest_preset, parse_rules
from games.engine.rules import Rules
from games.tables.wording import OFFERED

_NONE = "none"
_YES_NO = {"yes": _("Yes"), "no": _("No")}


class Number(forms.IntegerField):
    def __init__(self, label: Any, help_text: Any = "", most: int = 100_000, least: int = 0) -> None:
        super().__init__(label=label, help_text=help_text, required=False, min_value=least, max_value=most)


class NumberOrNone(forms.RegexField):
    def __init__(self, label: Any, help_text: Any) -> None:
        invalid = {"invalid": _("Enter a whole number, or the word none.")}
        pattern = rf"(?i)^([-−]?[0-9]{{1,6}}|{_NONE})\Z"
        super().__init__(pattern, label=label, help_text=help_text, required=False, strip=True, error_messages=invalid)


class Choice(forms.ChoiceField):
    def __init__(self, label: Any, choices: dict[str, Any]) -> None:
        self.labels = choices
        super().__init__(label=label, required=False)

    def valid_value(self, value: Any) -> bool:
        return value in self.labels


class RulesForm(forms.Form):
    """Once valid, `cleaned_data["rules"]` holds the rules."""

    preset = forms.ChoiceField(label=_("Game"), initial="classic", widget=forms.RadioSelect)

    nil = Number(_("Nil is worth"), _("0 turns nil off."))
    blind_nil = Number(_("Blind nil is worth"), _("Many tables play 200. 0 turns it off."))
    blind_behind = Number(_("Points behind to bid blind"), _("0: always open."))
    failed_nil_tricks = Choice(
        _("A failed nil's tricks"),
        {"bags": _("Are bags"), "help": _("Help the contract"), "ignored": _("Count for nothing")},
    )
    spades_lead = Choice(_("Spades may be led"), {"broken": _("Once broken"), "any": _("At any time")})
    set_penalty = Number(_("A set costs, a trick"))
    bag_limit = Number(_("Bags before a penalty"), _("0: bags are not counted."))
    bag_penalty = Number(_("Bag penalty"))
    target = Number(_("Target score"), least=1)
    floor = NumberOrNone(_("Floor"), _("Sinking to it ends the game: -200, say, or none."))
    max_hands = NumberOrNone(_("Most hands"), _("A number, or none."))
    max_sets = NumberOrNone(_("Sets that lose the game"), _("A number, or none."))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["preset"].choices = [  # type: ignore[attr-defined]
            (name, format_html("<strong>{}</strong> <small>{}</small>", title, line))
            for name, (title, line) in OFFERED.items()
        ]
        chosen = self["preset"].value()
        self.base_rules = PRESETS[chosen if chosen in OFFERED else "classic"]
        for field in self.house_rules():
            _hint(field.field, _as_text(getattr(self.base_rules, field.name)))

    def house_rules(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name in self.base_rules.options()]

    def has_house_rules(self) -> bool:
        return any(field.value() not in ("", None) for field in self.house_rules())

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.cleaned_data["rules"] = self._rules()
            except RefusedRules as error:
                raise ValidationError(str(error)) from error
        return self.cleaned_data

    def _rules(self) -> Rules:
        chosen = {field.name: self.cleaned_data[field.name] for field in self.house_rules()}
        overrides = {name: _as_option(value) for name, value in chosen.items() if value not in ("", None)}
        if overrides.get("nil") == 0:
            overrides.setdefault("blind_nil", 0)  # nobody who turns nil off means to keep blind nil
        return parse_rules({"preset": self.cleaned_data["preset"], **overrides})


def initial_for(rules: Rules) -> dict[str, str]:
    """What to fill a `RulesForm` with, for it to come to these rules."""
    preset = nearest_preset(rules)
    differing = rules.options().items() - PRESETS[preset].options().items()
    return {"preset": preset, **{name: _as_text(value) for name, value in differing}}


def _hint(field: forms.Field, value: str) -> None:
    """Show what a blank field stands for."""
    if isinstance(field, Choice):
        field.choices = {"": field.labels[value], **{key: label for key, label in field.labels.items() if key != value}}
    else:
        field.widget.attrs["placeholder"] = value


def _as_text(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return _NONE if option is None else str(option)


def _as_option(value: int | str) -> object:
    if isinstance(value, int):
        return value
    text = value.lower().replace("−", "-")
    words: dict[str, object] = {_NONE: None, "yes": True, "no": False}
    return int(text) if text.lstrip("-").isdecimal() else words.get(text, text)
