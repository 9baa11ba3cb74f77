"""Turning a roster into entries: all of it, or none."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.live.refusals import BadRequest, Refused
from games.players.models import Player
from games.players.names import name_key
from leagues.rosters import BadRoster, Listed, RosterRow, group_entries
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


def entries_in(season: Season, rows: Sequence[RosterRow]) -> list[Listed]:
    """The entries that a roster would make. Pairs go by team, or two by two down a list that names no teams."""
    listed = _grouped(season, rows)
    check_entries(season, listed)
    return listed


def import_roster(actor: Player, season: Season, rows: Sequence[RosterRow]) -> int:
    """Returns the number of entries. Everyone in a season of pairs must have a partner."""
    return import_entries(actor, season, _grouped(season, rows))


def check_entries(season: Season, listed: Sequence[Listed]) -> None:
    """So that the preview refuses what the import would."""
    _require_new(season, listed)
    _divisions(season, listed)


def import_entries(actor: Player, season: Season, listed: Sequence[Listed]) -> int:
    """Enter everyone, up to the cap and then on the waiting list, and invite them. Returns the number of entries."""
    with changing(season):
        _require_new(season, listed)
        entries = []
        addresses: set[str] = set()
        for (team, people), division in zip(listed, _divisions(season, listed), strict=True):
            entry = Entry(team=team, division=division, status=EntryStatus.ACTIVE if division else EntryStatus.WAITING)
            entries.append((entry, _members(people, season.entry_size, addresses)))
        create_entries(season, entries, actor)
        text = _("Imported a roster of %(count)d players into %(season)s.")
        log(actor, season, text % {"count": sum(len(it.people) for it in listed), "season": season})
        entries_changed(season)
        return len(listed)


def _grouped(season: Season, rows: Sequence[RosterRow]) -> list[Listed]:
    _require_new(season, [Listed("", list(rows))])  # which is worth hearing before a missing partner is
    try:
        return group_entries(rows, season.entry_size)
    except BadRoster as why:
        raise BadRequest(str(why)) from why


def _members(people: Sequence[RosterRow], size: int, used: set[str]) -> list[Member]:
    """An address holds one place, so of two who share one the first has it. A missing partner's place is open."""
    members = []
    for row in people:
        members.append(Member(roster_name=row.name, email="" if row.email in used else row.email))
        used.add(row.email)
    return members + [Member() for _place in range(size - len(members))]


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


def _require_new(season: Season, listed: Sequence[Listed]) -> None:
    if not takes_entries(season):
        raise Refused(_("This season takes no more entries."))
    taken = set(season.members.values_list("email", flat=True))
    taken |= {email.lower() for email in season.members.values_list("player__email", flat=True) if email}
    invited = organisers_invitations(season).values_list("invited__email", flat=True)
    taken |= {email.lower() for email in invited if email}
    names = set(map(name_key, season.members.values_list("roster_name", flat=True)))
    teams = set(map(name_key, season.entries.values_list("team", flat=True)))
    for team, people in listed:
        for row in people:
            if row.email and row.email in taken:
                raise BadRequest(_("Row %(row)d: %(email)s already has a place in this season.") % row._asdict())
            if not row.email and name_key(row.name) in names:  # or a list of names could be imported twice
                text = _("Row %(row)d: %(name)s already has a place in this season. For a namesake, add an initial.")
                raise BadRequest(text % row._asdict())
        if team and name_key(team) in teams:
            raise BadRequest(_("Row %(row)d: there is already a team called %(team)s.") % people[0]._asdict())
