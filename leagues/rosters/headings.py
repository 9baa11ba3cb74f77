"""What a column's heading says that the column holds."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto

from leagues.rosters.cells import has_address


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


def _key(heading: str) -> str:
    """The letters and digits, without accents or a remark in brackets: "Prénom (required) *" is "prenom"."""
    bare = re.sub(r"\(.*?\)|\[.*?\]", "", heading.casefold()).replace("#", "no" if heading.endswith("#") else "")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", bare)))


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
    Kind.PLAYER: "player, players, member, participant, entrant, person, attendee, student, who, spieler, spielerin, "
    "teilnehmer, joueur, jugador, jogador, giocatore, speler, spelare, gracz, игрок",
    Kind.NICKNAME: "display name, nickname, username, screen name, handle",
    Kind.TEAM_NAME: "team name, pair name, partnership name, your team name, name of team, mannschaftsname, teamnaam, "
    "nom d'équipe, nom de l'équipe, nombre del equipo, nome da equipe, nome squadra",
    Kind.TEAM: "team, teams, your team, pair, pairs, partnership, team/pair, pair/team, squad, side, duo, couple, "
    "mannschaft, paar, équipe, paire, equipo, pareja, equipa, dupla, squadra, coppia, ploeg, lag, hold, joukkue, "
    "drużyna, zespół, tým, команда, пара",
    Kind.TEAM_NUMBER: "team no, team number, team id, pair no, pair number, pair id",
}
KINDS = {_key(spelling): kind for kind, spellings in SPELLINGS.items() for spelling in spellings.split(", ")}
LONGEST_HEADING = 80


def kind_of(heading: str) -> Kind | None:
    if not heading or len(heading) > LONGEST_HEADING or "@" in heading:
        return None
    key = _key(heading)
    return KINDS.get(key) or (Kind.EMAIL if "email" in key else None)


def is_header(cells: Sequence[str]) -> bool:
    """Two kinds of heading, so that a player called Paar is not taken for one."""
    return not has_address(cells) and len(set(map(kind_of, cells)) - {None}) > 1
