"""The kinds of form field that hold an option. Each may be left blank."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.engine import Option

NONE = "none"


class Number(forms.IntegerField):
    def __init__(self, label: Any, help_text: Any = "", least: int = 0, most: int = 100_000) -> None:
        super().__init__(label=label, help_text=help_text, required=False, min_value=least, max_value=most)


class NumberOrNone(forms.RegexField):
    def __init__(self, label: Any, help_text: Any) -> None:
        invalid = {"invalid": _("Enter a whole number, or the word none.")}
        pattern = rf"(?i)^([-−]?[0-9]{{1,6}}|{NONE})\Z"
        super().__init__(pattern, label=label, help_text=help_text, required=False, strip=True, error_messages=invalid)


class Choice(forms.ChoiceField):
    def __init__(self, label: Any, choices: dict[str, Any], help_text: Any = "") -> None:
        self.labels = choices
        super().__init__(label=label, help_text=help_text, required=False)

    def valid_value(self, value: Any) -> bool:
        return value in self.labels


def as_text(option: object) -> str:
    if isinstance(option, bool):
        return "yes" if option else "no"
    return NONE if option is None else str(option)


def as_option(value: int | str) -> Option:
    if isinstance(value, int):
        return value
    text = value.replace("−", "-")
    words: dict[str, Option] = {NONE: None, "yes": True, "no": False}
    return int(text) if text.lstrip("-").isdecimal() else words.get(text.lower(), text)
