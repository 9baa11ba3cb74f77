"""Taking a deleted member's names out of what leagues have written."""

import re
from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.players.models import Notice, Player
from leagues.seasons.access import own_leagues
from leagues.seasons.models import Entry, League, LogEntry, Member, Place


def forget(player: Player) -> None:
    """Only in their own leagues: elsewhere the same word is someone else's name."""
    past = Place.objects.filter(former_player=player)
    names = {player.name, *_values(player.league_places.all(), "roster_name"), *_values(past, "former_name")}
    past.update(former_name=_("Deleted player"))
    acted_in = LogEntry.objects.filter(actor=player).values("league")
    for league in {*own_leagues(player), *player.named_in_leagues.all(), *League.objects.filter(pk__in=acted_in)}:
        others = _names_in(league) - names
        _rewrite(league.log.all(), ["text", "reason"], names, others)
        _rewrite(_notices_of(league), ["text"], names, others)
    player.named_in_leagues.clear()


def _names_in(league: League) -> set[str]:
    members, entries = Member.objects.filter(season__league=league), Entry.objects.filter(season__league=league)
    seasons = _values(league.seasons.all(), "name")
    return {league.name, *seasons, *_values(members, "roster_name"), *_values(entries, "team")}


def _notices_of(league: League) -> QuerySet[Notice]:
    """They begin with its name, as `changes.tell` has it. The log has the addresses of any from before a new name."""
    return Notice.objects.filter(Q(text__startswith=f"{league.name}: ") | Q(url__in=league.log.values("url")))


def _values(rows: QuerySet[Any], column: str) -> Iterable[str]:
    return filter(None, rows.values_list(column, flat=True))


def _rewrite(rows: QuerySet[Any], columns: list[str], names: set[str], others: set[str]) -> None:
    """Ann goes, but Ann Lee and Anna stay."""
    longer = {other for other in others if any(name in other for name in names)}
    choices = "|".join(map(re.escape, sorted(names | longer, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.-])(?:{choices})(?![\w-]|\.\w)")
    found = list(rows.filter(reduce(or_, (Q(**{f"{it}__contains": name}) for it in columns for name in names))))
    for row in found:
        for column in columns:
            text = pattern.sub(
                lambda match: _("Deleted player") if match[0] in names else match[0], getattr(row, column)
            )
            setattr(row, column, text)
    rows.model.objects.bulk_update(found, columns, batch_size=500)
