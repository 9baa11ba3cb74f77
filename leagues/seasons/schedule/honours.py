"""What a season's results lead to: champions, promotion and relegation. A correction can change them all."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from games.players.models import Player
from leagues.pairing.promotion import promote
from leagues.seasons.changes import changing, log, tell_entry, tell_organisers, tell_season
from leagues.seasons.models import Division, Entry, EntryStatus, Season, SeasonStatus
from leagues.seasons.schedule.bracket import crown_champions
from leagues.seasons.standings import Row, standings


class Honours(NamedTuple):
    champions: set[Entry]
    divisions: dict[Entry, Division]


def of(season: Season) -> Honours:
    return Honours(set(season.entries.filter(is_champion=True)), next_divisions(season, standings(season)))


def next_divisions(season: Season, tables: dict[Division, list[Row]]) -> dict[Entry, Division]:
    """For each entry that returns, the one of this season's divisions that it has earned for the next."""
    staying = [[row.entry for row in rows if _returns(row.entry)] for rows in tables.values()]
    moved = zip(tables, promote(staying, season.movers), strict=True)
    return {entry: division for division, entries in moved for entry in entries}


def review(actor: Player | None, season: Season, before: Honours) -> None:
    """After a finished season's result has changed."""
    if set(champions := crown_champions(season)) != before.champions:
        names = ", ".join(entry.marked for entry in champions) or _("none")
        text = _("A result of %(season)s has changed. The champions are now: %(names)s.")
        text %= {"season": season, "names": names}
        log(actor, season, text)
        tell_season(season, text, email=True)
    for entry, division in next_divisions(season, standings(season)).items():
        if division != before.divisions.get(entry, division):
            _move_next_season(actor, entry, division)


def _move_next_season(actor: Player | None, entry: Entry, earned: Division) -> None:
    following = Season.objects.filter(previous=entry.season).first()
    values = {"entry": entry.marked, "division": earned, "season": following}
    text = _("After a changed result, %(entry)s has earned a place in %(division)s next season.") % values
    if following:
        with changing(following):
            successor = _successor(entry, following)
            division = following.divisions.filter(level=earned.level).first()
            if successor and division and following.status == SeasonStatus.ENTERING:
                following.entries.filter(pk=successor.pk).update(division=division)
                text = _("After a changed result, %(entry)s moves to %(division)s for %(season)s.") % values
            elif successor:
                text += " " + _("%(season)s has started or been rearranged, so it is for an organizer to act.") % values
                tell_organisers(following, text)
    log(actor, entry, text)
    tell_entry(entry, text)


def _successor(entry: Entry, following: Season) -> Entry | None:
    members = entry.members.all()
    people = [person for member in members if (person := member.player or member.invited)]
    addresses = [member.email for member in members if member.email]
    same = Q(members__player__in=people) | Q(members__invited__in=people) | Q(members__email__in=addresses)
    return following.entries.filter(same, status=EntryStatus.ACTIVE).first()


def _returns(entry: Entry) -> bool:
    """A pair that has lost one account keeps its entry, as the organiser can fill the place."""
    players = (member.player for member in entry.members.all())
    return not entry.is_withdrawn and not all(player and player.deleted_at for player in players)
