"""Turning a roster into entries: all of it, or none."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.players.names import name_key
from leagues.rosters import RosterRow
from leagues.seasons.changes import changing, log
from leagues.seasons.entries.entering import (
    MOST_IN_A_DIVISION,
    create_entries,
    divisions_for,
    entries_changed,
    places_left,
    takes_entries,
)
from leagues.seasons.entries.invitations import organisers_invitations
from leagues.seasons.models import Division, Entry, EntryStatus, Member, Season


class Listed(NamedTuple):
    team: str
    people: list[RosterRow]


def entries_in(season: Season, rows: Sequence[RosterRow]) -> list[Listed]:
    """The entries that a roster would make. Pairs go by team, or two by two down a list that names no teams."""
    listed = _listed(season, rows)
    _divisions(season, listed)  # so that the preview refuses what the import would
    return listed


def import_roster(actor: Player, season: Season, rows: Sequence[RosterRow]) -> int:
    """Enter everyone, up to the cap and then on the waiting list, and invite them. Returns the number of entries."""
    with changing(season):
        listed, entries = _listed(season, rows), []
        for (team, people), division in zip(listed, _divisions(season, listed), strict=True):
            entry = Entry(team=team, division=division, status=EntryStatus.ACTIVE if division else EntryStatus.WAITING)
            entries.append((entry, [Member(roster_name=row.name, email=row.email) for row in people]))
        create_entries(season, entries, actor)
        text = _("Imported a roster of %(count)d players into %(season)s.")
        log(actor, season, text % {"count": len(rows), "season": season})
        entries_changed(season)
        return len(listed)


def _divisions(season: Season, listed: Sequence[Listed]) -> list[Division | None]:
    """None for each entry that is past the cap."""
    admitted = len(listed[: places_left(season)])
    divisions = divisions_for(season, admitted)
    if len(divisions) < admitted:
        text = _(
            "A division holds %(most)d entries, so there is room for %(room)d of these %(count)d. "
            "Change the season: add a division, or set the most entries so that the rest join the waiting list."
        )
        raise Refused(text % {"most": MOST_IN_A_DIVISION, "room": len(divisions), "count": len(listed)})
    return [*divisions, *[None] * (len(listed) - admitted)]


def _listed(season: Season, rows: Sequence[RosterRow]) -> list[Listed]:
    if not takes_entries(season):
        raise Refused(_("This season takes no more entries."))
    taken = set(season.members.values_list("email", flat=True))
    taken |= {email.lower() for email in season.members.values_list("player__email", flat=True) if email}
    invited = organisers_invitations(season).values_list("invited__email", flat=True)
    taken |= {email.lower() for email in invited if email}
    for row in rows:
        if row.email in taken:
            raise BadRequest(_("Row %(row)d: %(email)s already has a place in this season.") % row._asdict())
        taken.add(row.email)
    if season.entry_size == 1:
        return [Listed("", [row]) for row in rows]
    if not any(row.team for row in rows):
        if len(rows) % 2:
            raise BadRequest(_("Row %(row)d: %(name)s has no partner.") % rows[-1]._asdict())
        return [Listed("", list(rows[at : at + 2])) for at in range(0, len(rows), 2)]

    teams: dict[str, Listed] = {}
    existing = set(map(name_key, season.entries.values_list("team", flat=True)))
    for row in rows:
        if not row.team:
            raise BadRequest(_("Row %(row)d: %(name)s has no team, and the others have.") % row._asdict())
        if name_key(row.team) in existing:
            raise BadRequest(_("Row %(row)d: there is already a team called %(team)s.") % row._asdict())
        teams.setdefault(name_key(row.team), Listed(row.team, [])).people.append(row)
    for team, people in teams.values():
        if len(people) != 2:
            text = _("A team is two players, but %(team)s has %(count)d (row %(rows)s).")
            raise BadRequest(text % {"team": team, "count": len(people), "rows": ", ".join(str(p.row) for p in people)})
    return list(teams.values())
