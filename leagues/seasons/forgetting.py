"""Taking a deleted member's names out of what leagues have written."""

import re

from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.mentions import both_forms, mentions_in, without
from games.players.models import Player
from games.players.notices import forget_in_notices
from leagues.seasons.models import LogEntry, Place


def forget(player: Player) -> None:
    Place.objects.filter(former_player=player).update(former_name=_("Deleted player"))
    aliases = _mentions({player.mention_key}).keys() - {player.mention_key}  # as rosters had them
    keys = {player.mention_key, *aliases}
    _forget_in_reasons({player.name, *_mentions(keys).values()}, {line.league_id for line in _lines_naming(keys)})
    lines = [LogEntry(pk=line.pk, **both_forms(without(line.marked_text, keys))) for line in _lines_naming(keys)]
    LogEntry.objects.bulk_update(lines, ["text", "marked_text"], batch_size=500)
    forget_in_notices(aliases)


def _forget_in_reasons(names: set[str], leagues: set[int]) -> None:
    """They are typed, so they have no marks."""
    typed = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    reasons = LogEntry.objects.filter(league__in=leagues).exclude(reason="").values_list("pk", "reason")
    lines = [LogEntry(pk=pk, reason=typed.sub(_("Deleted player"), text)) for pk, text in reasons if typed.search(text)]
    LogEntry.objects.bulk_update(lines, ["reason"], batch_size=500)


def _lines_naming(keys: set[str]) -> list[LogEntry]:
    return list(LogEntry.objects.filter(Q(*(Q(marked_text__contains=f" {key} ") for key in keys), _connector=Q.OR)))


def _mentions(keys: set[str]) -> dict[str, str]:
    """Each key that stands beside one of these, with a name that it was given."""
    found = (mention for line in _lines_naming(keys) for mention in mentions_in(line.marked_text))
    return {key: name for name, theirs in found if theirs & keys for key in theirs}
