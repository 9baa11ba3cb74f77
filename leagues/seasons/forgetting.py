"""Taking a deleted member's names out of what leagues have written."""

import re
from collections.abc import Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.mentions import forget_in, mentions_in, naming
from games.players.models import Notice, Player
from games.sheets import keeping
from games.sheets.models import LONGEST_NOTE, Sheet
from leagues.seasons.models import LogEntry, Place


def forget(player: Player) -> None:
    Place.objects.filter(former_player=player).update(former_name=_("Deleted player"))
    lines, own = LogEntry.objects.all(), {player.mention_key}
    keys = own.union(_mentions(naming(lines, own), own))  # with those that rosters gave them
    theirs = list(naming(lines, keys))
    names = sorted({player.name, *_mentions(theirs, keys).values()}, key=len, reverse=True)
    typed = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    _forget_in_reasons(typed, theirs)
    _forget_in_sheets(player, typed, theirs)
    forget_in(lines.filter(pk__in=[line.pk for line in theirs]), keys)
    forget_in(Notice.objects.all(), keys - own)


def _forget_in_reasons(typed: re.Pattern[str], beside: list[LogEntry]) -> None:
    """They are typed, so they have no marks."""
    same_event = Q(league__in={line.league_id for line in beside}) | Q(url__in={line.url for line in beside})
    reasons = LogEntry.objects.filter(same_event).exclude(reason="").values_list("pk", "reason")
    lines = [LogEntry(pk=pk, reason=typed.sub(_("Deleted player"), text)) for pk, text in reasons if typed.search(text)]
    LogEntry.objects.bulk_update(lines, ["reason"], batch_size=500)


def _forget_in_sheets(player: Player, typed: re.Pattern[str], beside: list[LogEntry]) -> None:
    """A match's log names everyone on its sheet. A keeper may have moved them since, or given them another name."""
    nobody = _("Deleted player")
    theirs = Q(substitute=player) | Q(former_player=player) | Q(substitute=None, former_name="", member__player=player)
    seats = dict(Place.objects.filter(theirs).exclude(fixture__sheet=None).values_list("fixture__sheet", "seat"))
    for sheet in Sheet.objects.filter(Q(event_url__in={line.url for line in beside}) | Q(pk__in=seats)).order_by("pk"):
        found = {seat: nobody for seat, name in enumerate(sheet.names) if typed.fullmatch(name)}
        if not found and sheet.pk in seats:
            found = {seats[sheet.pk]: nobody}
        for adjustment in sheet.adjustments.all():
            adjustment.note = typed.sub(nobody, adjustment.note)[:LONGEST_NOTE]
            adjustment.save(update_fields=["note"])
        keeping.reseat(sheet.pk, found)


def _mentions(lines: Iterable[LogEntry], keys: set[str]) -> dict[str, str]:
    """Each key that stands beside one of these, with a name that it was given."""
    found = (mention for line in lines for mention in mentions_in(line.marked_text))
    return {key: name for name, theirs in found if theirs & keys for key in theirs}
