"""What a column's heading says that the column holds, and whose it is."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from leagues.rosters.cells import has_address
from leagues.rosters.names import is_nobody, words_of


class Kind(Enum):
    EMAIL = auto()
    NAME = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    PLAYER = auto()  # gives way to NAME, as it may hold a number
    NICKNAME = auto()
    TEAM_NAME = auto()
    TEAM = auto()
    TEAM_NUMBER = auto()


class Whose(Enum):
    PLAYER = auto()
    PARTNER = auto()
    THIRD = auto()  # or a fourth
    BUYER = auto()  # who may not be playing, and so gives way to PLAYER
    ATTENDEE = auto()  # beside whom a plain "Name" is the buyer's


class Heading(NamedTuple):
    whose: Whose
    kind: Kind


REMARK = re.compile(r"\(.*?\)|\[.*?\]")


def _words(heading: str) -> list[str]:
    """Without a remark in brackets: "Prénom (required) *" is "prenom"."""
    return words_of(REMARK.sub(" ", heading).replace("#", " no" if heading.endswith("#") else " "))


def _key(heading: str) -> str:
    return "".join(_words(heading))


SPELLINGS = {
    Kind.EMAIL: "mail, mail address, courriel, adresse courriel, mél, adresse électronique, correo, correo "
    "electrónico, dirección de correo electrónico, correio eletrônico, posta elettronica, e-post, e-postadress, "
    "e-postadresse, mailadresse, mailadres, adresse mail, sähköposti, почта, электронная почта, эл. почта",
    Kind.NAME: "name, names, full name, player name, player's name, name of player, member name, participant name, "
    "your name, your full name, real name, contact name, first and last name, name and surname, nom, nom complet, "
    "nom du joueur, nom et prénom, nombre, nombre completo, nombre y apellidos, nome, nome completo, naam, volledige "
    "naam, spielername, vollständiger name, namn, navn, nimi, imię i nazwisko, jméno, имя, фио",
    Kind.FIRST_NAME: "first name, first, given name, forename, fname, player first name, vorname, prénom, voornaam, "
    "förnamn, fornavn, etunimi, imię",
    Kind.LAST_NAME: "last name, last, surname, family name, lname, player last name, nachname, familienname, nom de "
    "famille, apellido, apellidos, cognome, sobrenome, apelido, achternaam, efternamn, etternavn, efternavn, "
    "sukunimi, nazwisko, příjmení, фамилия",
    Kind.PLAYER: "player, players, member, members, team member, team members, participant, participants, entrant, "
    "person, attendee, student, who, spieler, spielerin, teilnehmer, joueur, jugador, jogador, giocatore, speler, "
    "spelare, gracz, игрок",
    Kind.NICKNAME: "display name, nickname, username, screen name, handle",
    Kind.TEAM_NAME: "team name, pair name, partnership name, your team name, name of team, mannschaftsname, teamnaam, "
    "nom d'équipe, nom de l'équipe, nombre del equipo, nome da equipe, nome squadra",
    Kind.TEAM: "team, teams, your team, pair, pairs, partnership, team/pair, pair/team, squad, side, duo, couple, "
    "mannschaft, paar, équipe, paire, equipo, pareja, equipa, dupla, squadra, coppia, ploeg, lag, hold, joukkue, "
    "drużyna, zespół, tým, команда, пара",
    Kind.TEAM_NUMBER: "team no, team number, team id, pair no, pair number, pair id",
}
KINDS = {_key(spelling): kind for kind, spellings in SPELLINGS.items() for spelling in spellings.split(", ")}
TEAM_KINDS = (Kind.TEAM_NAME, Kind.TEAM, Kind.TEAM_NUMBER)  # the best first
LONGEST_HEADING = 80
# Any other heading is a person, a detail and filler: "What is your | partner's | last name?". The first match counts.
OWNERS = [
    (whose, re.compile(rf"\b({pattern})\b"))
    for whose, pattern in (
        (Whose.THIRD, r"[3-8]|three|four|third|3rd|fourth|4th|(?<=player )[cd]"),
        (Whose.PARTNER, r"2|b|two|2nd|second(?! name)|other (player|member)"),
        (Whose.PLAYER, r"1|one|1st|(?<=\w )a$|(?<=player )a|(?<=partner )a|first (player|member)|(team )?captains?"),
        (
            Whose.PARTNER,
            r"(team |playing |spades )?partners?|team ?mates?|(play|plays|playing|paired|partnered|teamed) with|with"
            r"|partnerin|mitspieler|partenaire|coequipier|companer[oa]|parceir[oa]|compagno",
        ),
        (Whose.BUYER, r"buyers?|purchasers?|purchased by|billing|order|customer|parents?|guardians?"),
        (Whose.ATTENDEE, r"attendees?|ticket holders?"),
        (Whose.PLAYER, r"registrants?|guest(?= \w)"),
    )
]
PERSON = re.compile(r"\b((team )?members?|players?|persons?|participants?|attendees?|partners?|team ?mates?|p)\b")
FILLER = re.compile(r"\b(whats?|whos?|is|are|will|be|do|you|your|my|their|the|of|a|s|please|enter|if any|optional)\b")
COMPANION = r"(partner|team ?mate|spouse|wife|husband|plus (one|1)|buddy|other half|(play|pair|team)\w* (up )?with)s?"
# The word must be what is asked for: "Partner's phone" and "Relationship to partner" ask for something else.
ASKS_FOR_COMPANION = re.compile(
    rf"""(?!how|why|where|when) (.*\b(names?|who)\b.*? | ((?!\b(of|to)\b).)*?) \b{COMPANION.replace(" ", "[ ]")}
         ($ | [ ](with|for|if|in|at|on|or|is|will|you|who|this|leave|please|full|first|last|sur|name|e[ ]?mail
                 |pref|request|choice))""",
    re.VERBOSE,
)


def heading_of(cell: str) -> Heading | None:
    return _heading(cell) if 0 < len(cell) <= LONGEST_HEADING and "@" not in cell else None


@lru_cache(maxsize=4096)  # every row is asked more than once whether it is a header
def _heading(cell: str) -> Heading | None:
    heading = _parsed(_words(cell))
    if heading and heading.whose is Whose.PLAYER and (remark := REMARK.search(cell)):  # "Name (player 2)"
        owner = _parsed(words_of(remark[0]))
        return Heading(owner.whose, heading.kind) if owner and owner.kind is Kind.PLAYER else heading
    return heading


def _parsed(words: Sequence[str]) -> Heading | None:
    if kind := KINDS.get("".join(words)):
        return Heading(Whose.PLAYER, kind)
    text = re.sub(r"(?<=[a-z])(?=\d)|(?<=\d)(?!st|nd|rd|th)(?=[a-z])", " ", " ".join(words))  # "player2email"
    whose, owner = next(((whose, it) for whose, pattern in OWNERS if (it := pattern.search(text))), (None, None))
    rest = f"{text[: owner.start()]} {text[owner.end() :]}" if owner else text
    detail = _key(FILLER.sub(" ", PERSON.sub(" ", rest)))
    if detail:
        kind = KINDS.get(detail) or (Kind.EMAIL if "email" in detail else None)
    elif owner and (PERSON.search(text) or re.search("captain|with$|^[a-z]{8,}$", text)):  # "2" alone is nobody
        kind = None if whose is Whose.BUYER else Kind.PLAYER
    if kind is None or is_nobody(text) or (kind in TEAM_KINDS and owner):  # "Team 2" is a team, not a heading
        return None
    return Heading(whose or Whose.PLAYER, kind)


def guessed_heading(cell: str) -> Heading | None:
    """A partner's heading in words of its own, such as "Preferred partner". It takes the column to bear that out."""
    text = " ".join(_words(cell[: 4 * LONGEST_HEADING].replace("+1", " plus one")))
    if not ASKS_FOR_COMPANION.match(text):
        return None
    is_first, is_last = "first name" in text, bool(re.search("last name|surname", text))
    kind = Kind.NAME if is_first == is_last or "first and" in text else Kind.FIRST_NAME if is_first else Kind.LAST_NAME
    return Heading(Whose.PARTNER, Kind.EMAIL if kind_of(cell) is Kind.EMAIL else kind)


def names_a_role(heading: str) -> bool:
    """Beside "Player", "Team captain" is not who the row is about."""
    return bool(re.search("captain|guest|registrant", _key(heading)))


def kind_of(heading: str) -> Kind | None:
    return found.kind if (found := heading_of(heading)) else None


def is_header(cells: Sequence[str]) -> bool:
    """Two kinds of heading, so that a player called Paar is not taken for one."""
    if len(cells) < 2 or has_address(cells):
        return False
    return len({it for it in map(heading_of, cells) if it and it.whose is not Whose.THIRD}) > 1
