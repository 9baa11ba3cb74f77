"""A link that holds house rules and their name. Nothing is stored for it, so it outlasts any table or account."""

import json
import zlib

from django.urls import reverse
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from games.engine import RefusedRules, Rules, parse_new_rules
from games.live.refusals import BadRequest, NotFound
from games.players.names import tidy_title
from games.tables.choosing.clashes import with_labels
from games.tables.choosing.saved import LONGEST_RULES_NAME

_MOST_BYTES = 2000  # every option and the longest name take about half of it


def rules_link(rules: Rules, name: str = "") -> str:
    """The path of the rules' page. It lists what is not classic, so no later change to a preset can alter it."""
    classic = Rules().options()
    options = {option: value for option, value in rules.options().items() if value != classic[option]}
    text = json.dumps([name, options], separators=(",", ":"), ensure_ascii=False)
    return reverse("house-rules", args=[urlsafe_base64_encode(zlib.compress(text.encode()))])


def read_link(code: str) -> tuple[Rules, str]:
    match _unpacked(code.partition("/")[0]):  # a message's punctuation may have stuck to the end
        case [str(name), dict(options)] if len(name) <= LONGEST_RULES_NAME:
            try:
                return parse_new_rules(options), tidy_title(name)
            except RefusedRules as refusal:
                reason = with_labels(str(refusal))
                raise BadRequest(_("These house rules cannot be played here.") + f" {reason}") from None
    raise NotFound(_("This link to house rules is cut short or mistyped. Ask for it again, and copy all of it."))


def _unpacked(code: str) -> object:
    """None for a damaged link. zlib's checksum keeps one from passing for other rules."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_base64_decode(code), _MOST_BYTES)
        return json.loads(text) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError):
        return None
