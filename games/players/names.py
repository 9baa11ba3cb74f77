"""What counts as a name, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST_NAME = 24
_INVISIBLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def name_key(name: str) -> str:
    """Names with the same key are the same name. Databases disagree about case outside ASCII, so we fold it here."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def validate_member_name(name: str) -> None:
    if len(name) > LONGEST_NAME or not re.fullmatch(r"\w[\w.-]*", name):
        raise ValidationError(
            _("A username has up to %(most)d letters, digits, dots, dashes and underscores, and no spaces."),
            params={"most": LONGEST_NAME},
        )


def tidy_guest_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise ValidationError(_("Choose a name, so that the others know who you are."))
    if len(name) > LONGEST_NAME:
        raise ValidationError(_("A name has at most %(most)d characters."), params={"most": LONGEST_NAME})
    if any(map(_is_invisible, name)):
        raise ValidationError(_("A name cannot hold invisible characters."))
    return name


def tidy_title(title: str) -> str:
    """For what people call a thing, such as their rules: one line, with nothing in it that cannot be seen."""
    return " ".join("".join(letter for letter in title if letter.isspace() or not _is_invisible(letter)).split())


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) in _INVISIBLE or letter in _BLANK_LETTERS
