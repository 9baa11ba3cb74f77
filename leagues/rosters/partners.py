"""From sign-ups to people: who is the same person, and who plays with whom."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from leagues.rosters.names import Named, could_be, person_key, team_key
from leagues.rosters.rows import BadRoster, RosterRow, quoted, refuse_for
from leagues.rosters.wording import gettext as _

UNDECIDED = {"none", "tbd", "tba", "?"}


class SignUp(NamedTuple):
    """What one row says."""

    row: int
    people: Sequence[Named]  # whoever signed up, then any partner
    team: str | None  # empty if the cell is blank, None if it says that there is no team
    is_ditto: bool = False  # the team is the one above
    is_one_cell: bool = False  # "A & B"

    def is_bare(self, named: Named) -> bool:
        """A first name that only the other half of "A & B" tells from its namesakes."""
        return self.is_one_cell and not named.address and " " not in named.name


@dataclass(eq=False)
class _Person:
    row: int
    name: str
    address: str
    wants: str = ""  # the partner's name, as this person wrote it
    partner: "_Person | None" = None
    paired_in: int = 0  # the row
    team: str = ""
    team_in: int = 0


def made_up_team(names: Sequence[str]) -> str:
    return " & ".join(names)


def match_partners(sign_ups: Sequence[SignUp]) -> list[RosterRow]:
    """Each person once, in the order of the sheet, with a partner next to whoever named them."""
    sheet = _Sheet(_with_teams_carried_down(_without_undecided_teams(sign_ups)))
    refuse_for(sheet.problems or list(_address_problems(sheet.people)))
    rows: dict[_Person, RosterRow] = {}
    for person in sorted(sheet.people, key=lambda it: it.row):
        entry = [person, person.partner] if person.partner else [person]
        team = person.team or (made_up_team([it.name for it in entry]) if person.partner else None)
        for it in entry:
            rows.setdefault(it, RosterRow(it.row, it.name, it.address, team))
    return list(rows.values())


def _without_undecided_teams(sign_ups: Sequence[SignUp]) -> list[SignUp]:
    """A word such as "TBD" is no team, unless it has two players in a sheet where teams alone say who is with whom."""
    sizes = Counter(it.team for it in sign_ups)
    goes_by_team = all(it.team and len(it.people) == 1 for it in sign_ups)
    undecided = {it for it in sizes if it and it.lower() in UNDECIDED and not (goes_by_team and sizes[it] == 2)}
    return [it._replace(team=None) if it.team in undecided else it for it in sign_ups]


def _with_teams_carried_down(sign_ups: Sequence[SignUp]) -> list[SignUp]:
    """A blank is the team above only in a sheet that is kept so: no team twice, and mostly a blank under each."""
    named = Counter(team_key(it.team) for it in sign_ups if it.team and not it.is_ditto and len(it.people) == 1)
    blanks = {
        at
        for at, (above, below) in enumerate(pairwise(sign_ups), 1)
        if above.team and not above.is_ditto and below.team == "" and len(above.people) == len(below.people) == 1
    }
    is_kept_so = set(named.values()) == {1} and 4 * len(blanks) > len(sign_ups)
    carried: list[SignUp] = []
    for at, it in enumerate(sign_ups):
        has_room = at > 0 and named[team_key(sign_ups[at - 1].team or "")] == 1  # or "Ditto" is a team's name
        is_carried = has_room and (it.is_ditto or (is_kept_so and at in blanks))
        carried.append(it._replace(team=carried[-1].team) if is_carried else it)
    return carried


class _Sheet:
    """A name is one person, unless it is bare or addresses tell two apart. Look-ups are by key, for linear time."""

    def __init__(self, sign_ups: Sequence[SignUp]) -> None:
        self.people: list[_Person] = []
        self.problems: list[str] = []
        self._named: dict[str, list[_Person]] = defaultdict(list)
        self._wanting: dict[str, list[_Person]] = defaultdict(list)  # by the name that they gave as their partner's
        self._at_address: dict[str, _Person] = {}
        self._exactly: dict[tuple[str, str], _Person] = {}
        signers = {}
        # Those with an address come first, so that a bare name can find its owner further down.
        for sign_up in sorted(sign_ups, key=lambda it: not it.people[0].address):
            with self._noting_problems():
                signers[sign_up.row] = self._signer(sign_up)
        for sign_up in sign_ups:
            if len(sign_up.people) == 2:
                with self._noting_problems():
                    _pair(signers[sign_up.row], self._partner(sign_up, signers[sign_up.row]), sign_up.row)
        for sign_up in [] if self.problems else sign_ups:
            with self._noting_problems():
                _name_team(signers[sign_up.row], sign_up)

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except BadRoster as problem:
            self.problems.append(str(problem))

    def _add(self, row: int, named: Named) -> _Person:
        person = _Person(row, *named)
        self.people.append(person)
        self._named[person_key(person.name)].append(person)
        self._exactly[person_key(person.name), person.address] = person
        if person.address:
            self._at_address.setdefault(person.address, person)
        return person

    def _signer(self, sign_up: SignUp) -> _Person:
        named, *partner = sign_up.people
        key = person_key(named.name)
        person = self._exactly.get((key, named.address)) if named.address else next(iter(self._named[key]), None)
        if sign_up.is_bare(named):
            wanted = ("", person_key(partner[0].name))
            person = next((it for it in self._named[key][:8] if person_key(it.wants) in wanted), None)
        if person and not (partner or person.wants):
            text = _("Rows %(one)d and %(other)d both list %(name)s. Remove one, or tell them apart with an initial.")
            if named.address:
                text = _("Rows %(one)d and %(other)d both have the address %(email)s. Remove one, or correct it.")
            raise _problem(text, person.row, sign_up.row, name=quoted(named.name), email=named.address)
        person = person or self._add(sign_up.row, named)
        if partner and not person.wants:
            person.wants = partner[0].name or partner[0].address
            self._wanting[person_key(person.wants)].append(person)
        return person

    def _partner(self, sign_up: SignUp, signer: _Person) -> _Person:
        named = sign_up.people[1]
        # Someone who has this address, or who names the signer in turn, may go by a shorter or longer name.
        wanting = self._wanting[person_key(signer.name)][:8]
        wanting.sort(key=lambda it: person_key(it.name) != person_key(named.name))
        likely = [self._at_address.get(named.address), *wanting]
        others = (it for it in likely if it and it is not signer and (named.name or it.address == named.address))
        person = next((it for it in others if could_be(named.name, it.name)), None) or self._by_name(sign_up, signer)
        person.address = person.address or named.address
        return person

    def _by_name(self, sign_up: SignUp, signer: _Person) -> _Person:
        named = sign_up.people[1]
        if not named.name:
            text = _("Row %(one)d: the partner %(email)s has no name. Add the player's name.")
            raise _problem(text, sign_up.row, sign_up.row, email=named.address)
        namesakes = self._named[person_key(named.name)][:3]
        if signer in namesakes and named.address in ("", signer.address):
            text = _("Row %(one)d: %(name)s is their own partner. Correct it, or tell them apart with an initial.")
            raise _problem(text, sign_up.row, sign_up.row, name=quoted(named.name))
        namesakes = [it for it in namesakes if it is not signer and not _is_someone_else(it, named, signer)]
        if sign_up.is_bare(named):
            namesakes = [it for it in namesakes if it.partner is signer or not (it.partner or it.wants)]
        if len(namesakes) > 1:
            text = _("Row %(row)d: the partner %(name)s could be row %(one)d or row %(other)d. Give their address.")
            raise _problem(text, namesakes[0].row, namesakes[1].row, row=sign_up.row, name=quoted(named.name))
        return namesakes[0] if namesakes else self._add(sign_up.row, named)


def _pair(signer: _Person, partner: _Person, row: int) -> None:
    for person, other in ((partner, signer), (signer, partner)):
        if person.partner and person.partner is not other:
            text = _(
                "Rows %(one)d and %(other)d give %(name)s two partners, %(first)s and %(second)s. "
                "Correct one, or tell two people of that name apart with an initial."
            )
            name, first, second = (quoted(it.name) for it in (person, person.partner, other))
            raise _problem(text, person.paired_in, row, name=name, first=first, second=second)
    signer.partner, partner.partner = partner, signer
    signer.paired_in = partner.paired_in = signer.paired_in or row


def _name_team(signer: _Person, sign_up: SignUp) -> None:
    if not sign_up.team:
        return
    if signer.team and person_key(signer.team) != person_key(sign_up.team):
        text = _("Rows %(one)d and %(other)d put %(name)s on two teams, %(first)s and %(second)s. Keep one.")
        name, first, second = map(quoted, (signer.name, signer.team, sign_up.team))
        raise _problem(text, signer.team_in, sign_up.row, name=name, first=first, second=second)
    for person in filter(None, (signer, signer.partner)):
        person.team, person.team_in = person.team or sign_up.team, person.team_in or sign_up.row


def _problem(text: str, one: int, other: int, **details: object) -> BadRoster:
    return BadRoster(text % {"one": min(one, other), "other": max(one, other), **details})


def _is_someone_else(namesake: _Person, named: Named, signer: _Person) -> bool:
    """People misremember a partner's address, so another one counts only if the namesake has another partner too."""
    has_other_address = named.address not in ("", signer.address) and namesake.address not in ("", named.address)
    return has_other_address and bool(namesake.wants or namesake.partner)


def _address_problems(people: Sequence[_Person]) -> Iterator[str]:
    """Only partners may share one."""
    owners: dict[str, _Person] = {}
    for person in sorted(people, key=lambda it: it.row):
        owner = owners.setdefault(person.address, person)
        is_teammate = person.team and team_key(person.team) == team_key(owner.team)
        if person.address and person not in (owner, owner.partner) and not is_teammate:
            text = _(
                "Rows %(one)d and %(other)d both have the address %(email)s, and are not one team. "
                "Correct it, leave one blank, or give both the same team."
            )
            yield text % {"one": owner.row, "other": person.row, "email": person.address}
