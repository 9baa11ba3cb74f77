"""Records that people bring."""

import json
import re
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.records.files import FoundRecord, read_records
from games.engine.records.record import BadRecord, replay
from games.engine.records.text import decode, detect_encoding
from games.live.refusals import BadRequest
from games.live.words import in_readers_words
from games.replays.models import Upload

LARGEST_FILE = 1024 * 1024
DEEPEST_NESTING = 20
MOST_BROKEN = 100
KEPT_FOR = timedelta(days=30)

_SIGN_OF_A_RECORD = re.compile(r'spades-record|"hands"')
_STRINGS_AND_BRACKETS = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|[\[\]{}]')


def store_upload(content: bytes, number: int = 1) -> Upload:
    """Keep the file's record of that number, counted from 1, or say what is wrong with it."""
    if len(content) > LARGEST_FILE:
        raise BadRequest(_("That file is too large: the limit is 1 MB."))
    text = decode(content, detect_encoding(content) or "utf-8", "replace")
    if not _SIGN_OF_A_RECORD.search(text):
        raise _no_record()
    if _is_too_deep(text):
        raise BadRequest(_("That file is nested too deeply: the limit is %(most)d levels.") % {"most": DEEPEST_NESTING})
    entry = _find(content, number)
    if not entry.fault and not (isinstance(entry.data, dict) and entry.data.keys() & {"format", "hands"}):
        raise _no_record()
    try:
        game = replay(entry.record())
    except BadRecord as error:
        raise BadRequest(in_words(error)) from error
    if game.hand is None:
        raise BadRequest(_("That record has no hands to show."))
    return Upload.objects.create(record=json.dumps(entry.record()))


def in_words(error: BadRecord) -> str:
    """People count hands and actions from 1, and `spadesite referee` from 0, so this gives both."""
    if error.hand is None:
        return in_readers_words(str(error))
    place = _("Hand %(hand)d") % {"hand": error.hand + 1}
    path = f"hands[{error.hand}]"
    if error.action is not None:
        place += _(", action %(action)d") % {"action": error.action + 1}
        path += f".actions[{error.action}]"
    return f"{place} ({path}): {in_readers_words(str(error))}"


def drop_old_uploads() -> None:
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _no_record() -> BadRequest:
    return BadRequest(
        _("That file is not a game record. Choose one saved by “Download the record” or “Download all my games”.")
    )


def _find(content: bytes, number: int) -> FoundRecord:
    broken = 0
    for at, entry in enumerate(read_records(content), 1):
        if at == number:
            return entry
        # Each fault is placed by counting lines from the top, so their time grows as the square.
        broken += bool(entry.fault)
        if broken > MOST_BROKEN:
            raise BadRequest(_("That file has more than %(most)d broken records.") % {"most": MOST_BROKEN})
    raise BadRequest(_("That file has no record number %(number)d.") % {"number": number})


def _is_too_deep(text: str) -> bool:
    depth = 0
    for found in _STRINGS_AND_BRACKETS.findall(text):
        # Stray closing brackets in one broken record must not buy depth for the next.
        depth = max(0, depth + (found in "[{") - (found in "]}"))
        if depth > DEEPEST_NESTING:
            return True
    return False
