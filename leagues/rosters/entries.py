"""Grouping a roster's players into an event's entries."""

from collections.abc import Sequence
from typing import NamedTuple

from leagues.rosters.names import team_key
from leagues.rosters.partners import made_up_team
from leagues.rosters.rows import BadRoster, RosterRow
from leagues.rosters.wording import gettext as _


class Listed(NamedTuple):
    team: str  # empty if it has no name but "A & B"
    people: list[RosterRow]


def group_entries(
    rows: Sequence[RosterRow], entry_size: int = 2, *, allow_alone: bool = False, in_turn: bool | None = None
) -> list[Listed]:
    """Pairs go by team. `in_turn` pairs those with no team two by two, as it does by default if nobody has one."""
    if entry_size == 1:
        return [Listed("", [row]) for row in rows]
    has_teams = any(row.team for row in rows)
    in_turn = not has_teams if in_turn is None else in_turn
    teams: dict[str | int, list[RosterRow]] = {}
    teamless = 0
    for row in rows:
        teams.setdefault(team_key(row.team) if row.team else teamless // 2 if in_turn else teamless, []).append(row)
        teamless += not row.team
    for people in teams.values():
        if len(people) > 2 or (len(people) == 1 and not allow_alone):
            raise _not_a_pair(people, has_teams)
    return [Listed(_given_name(people), people) for people in teams.values()]


def _given_name(people: Sequence[RosterRow]) -> str:
    team = people[0].team or ""
    return "" if len(people) > 1 and team == made_up_team([it.name for it in people]) else team


def _not_a_pair(people: Sequence[RosterRow], has_teams: bool) -> BadRoster:
    text = _("Row %(row)d: %(name)s has no partner.")
    if people[0].team:
        text = _("A team is two players, but %(team)s has %(count)d (row %(rows)s).")
    elif has_teams:
        text = _("Row %(row)d: %(name)s has no team, and the others have.")
    rows = ", ".join(map(str, sorted({it.row for it in people})[:10]))
    return BadRoster(text % {**people[0]._asdict(), "count": len(people), "rows": rows})
