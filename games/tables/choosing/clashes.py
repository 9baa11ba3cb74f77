"""The engine names options and their values as a record does, and the form by their labels."""

import re

from games.live.words import in_readers_words
from games.tables.choosing.fields import NONE
from games.tables.choosing.options import OptionsForm

_FIELDS = OptionsForm.base_fields
_VALUES = sorted({value for field in _FIELDS.values() for value in getattr(field, "labels", ())}, key=len, reverse=True)
# After "4" or "more", "players" is only a word.
_OPTION = re.compile(rf"(?<!\d )(?<!more )\b({'|'.join(_FIELDS)})(?: (\d+|{'|'.join(_VALUES)}))?\b")
_PLAIN_ENGLISH = {"free or team bidding": "bidding free or bidding team", "free bidding": "bidding free", "null": NONE}


def with_labels(refusal: str) -> str:
    for phrase, as_options in _PLAIN_ENGLISH.items():
        refusal = refusal.replace(phrase, as_options)
    return _OPTION.sub(_label, in_readers_words(refusal))


def _label(option: re.Match[str]) -> str:
    field, value = _FIELDS[option[1]], option[2]
    return f"“{field.label}: {getattr(field, 'labels', {}).get(value, value)}”" if value else f"“{field.label}”"
