"""Taking a deleted member's names out of what leagues have written."""

import re
from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.mentions import forget_in, mentions_in, naming
from games.players.models import Notice, Player
from leagues.seasons.models import LogEntry, Place


def forget(player: Player) -> None:
    Place.objects.filter(former_player=player).update(former_name=_("Deleted player"))
    lines, own = LogEntry.objects.all(), {player.mention_key}
    keys = own.union(_mentions(naming(lines, own), own))  # with those that rosters gave them
    theirs = list(naming(lines, keys))
    _forget_in_reasons({player.name, *_mentions(theirs, keys).values()}, theirs)
    forget_in(lines.filter(pk__in=[line.pk for line in theirs]), keys)
    forget_in(Notice.objects.all(), keys - own)


def _forget_in_reasons(names: set[str], beside: list[LogEntry]) -> None:
    """They are typed, so they have no marks."""
    typed = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})\b")
    same_event = Q(league__in={line.league_id for line in beside}) | Q(url__in={line.url for line in beside})
    reasons = LogEntry.objects.filter(same_event).exclude(reason="").values_list("pk", "reason")
    lines = [LogEntry(pk=pk, reason=typed.sub(_("Deleted player"), text)) for pk, text in reasons if typed.search(text)]
    LogEntry.objects.bulk_update(lines, ["reason"], batch_size=500)


def _mentions(lines: Iterable[LogEntry], keys: set[str]) -> dict[str, str]:
    """Each key that stands beside one of these, with a name that it was given."""
    found = (mention for line in lines for mention in mentions_in(line.marked_text))
    return {key: name for name, theirs in found if theirs & keys for key in theirs}
