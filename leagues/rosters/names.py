"""People's names as they are typed: two in one cell, none at all, or the same one spelled another way."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from leagues.rosters.cells import ADDRESS, mailbox

LONGEST_CELL = 1000  # more than a team, two names and two addresses
MOST_MARKS = 16  # that could divide a cell. One with more is not taken apart, which keeps a hostile file quick
SAMPLE = 200  # cells, to judge a column by
_WHOLE_ADDRESS = rf"(?<![^\s<(,;:]){ADDRESS}"
# The first line matches what must not be cut, such as kim+spades@example.org, "(she/her)" or "s/o".
JOINER = re.compile(
    rf"""{_WHOLE_ADDRESS} | \([^()]*\) | <[^<>]*> | \b\w/\w\b
      | (?P<joiner> (?<=\s)(and|with|und|et|(?-i:x))(?=\s) | (?<=\s)w/ | [&+/] )""",
    re.IGNORECASE | re.VERBOSE,
)
PLAIN_PAIR = re.compile(r"(?:(?! - )[^(:,;–—])+ (?:[&+/]|and|with|w/|und|et) ", re.IGNORECASE)
LABELED = re.compile(r"([^:@<]+?) ?[:=](?<!mailto:)(?!(?<=\d:)\d) ?(.+)")
BREAK = re.compile(r" -{1,2} | ?[–—] | ?—|; ?| ?\.{3,} ?")
TOLD_PARTNER = re.compile(r"(?:,| -| \() ?(?:partner|teammate)(?::| is)? (?!needed|wanted)([^()]+)\)?$", re.IGNORECASE)
AFTERTHOUGHT = re.compile(r" (?:(?:not |un)?paid|pd|[$€£]\d[\d.]*|\(?\d{3}[\d ().-]{4,12})$", re.IGNORECASE)
EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff][\ufe0f\u200d]*")
BRACKETED = re.compile(r"(.+) \(([^()@]+)\)")
SUFFIX = r"(?:jr|sr|ii|iii|iv|md|phd|esq)\b\.?"
COMMA = re.compile(rf",(?! ?{SUFFIX}) ?", re.IGNORECASE)
SURNAME_FIRST = re.compile(r"(v[ao]n|de[lr]?|della|d[aiu]|dos|l[ae]|st\.?|mac|ter) ", re.IGNORECASE)
HONORIFIC = re.compile(r"(mrs?|ms|miss|dr|rev|pastor|deacon)\.?", re.IGNORECASE)
LAST_ADDRESS = re.compile(rf"({_WHOLE_ADDRESS})$")
NOBODY = re.compile(
    r"""n/a | (?-i:na|NA) | none(\ yet)? | null | no | yes | x | no\ ?(one|body)(\ yet)? | tb[acd] | to\ be\ \w+
      | unknown | unsure
      | not\ (sure|yet|known).* | (i\ )?(don.?t|do\ not)\ (have|know).* | solo | single | alone | (just\ )?(me|myself)
      | any(one|body)? | random | open | pending | free\ agent
      | (i.?m\ |i\ am\ |i\ |still\ )?(needs?(\ (an?|one|partner|teammate|some\w+)\b.*)?|looking(\ for\b.*)?)
      | (no|without(\ a)?|any|random|wants?(\ a)?)\ (partner|teammate|e-?mail|address).* | partner\ (needed|wanted|tb.)
      | (please\ )?(assign|(assign|find|pair|match)\ (me|a|one)\b.*)""",
    re.IGNORECASE | re.VERBOSE,
)
NOTE = re.compile(r"(not |un)?paid( (\W?\d|cash|by|via).*)?|pd|owes\b.*|[$€£] ?\d.*|[\d ()+.-]{7,}", re.IGNORECASE)
ANSWER = re.compile(r"[yn]|true|false|(yes|yeah|yep|no|nope|not|maybe|i)([ ,.!'’].*)?", re.IGNORECASE)
NAME = re.compile(r"[^\W\d_][^\d@:!?$%=]{0,79}")
# In lower case only: Will, My and In are names.
CHATTER = re.compile(r"\b(I(?= [a-z])|I['’]m|[Ww]e|[Mm]e(?= |$)|my|us|you|is|are|in|vs|for|to|too)\b(?![-'’])")
STRAY = re.compile(r"!|\d:\d\d|^[^“]*”|“[^”]*$|^[\W\d_]*$|^(team|pair|table) #?\d+$|^wait(ing)? ?list$", re.IGNORECASE)


class Named(NamedTuple):
    name: str
    address: str = ""


def words_of(text: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f'’]", "", letters))


def person_key(name: str) -> str:
    """The same for "Renée Adams", "renee  adams" and "Adams, Renée"."""
    turned = " ".join(reversed(COMMA.split(name))).casefold()
    return re.sub(r"[\s.,'’\u0300-\u036f-]", "", unicodedata.normalize("NFKD", turned))


def team_key(team: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", team).casefold())


def could_be(name: str, other: str) -> bool:
    """Whether one is short for the other, as "Kim" or "Kim P." is for "Kimberly Park"."""
    short, full = sorted((words_of(name), words_of(other)), key=lambda words: len("".join(words)))
    return all(any(word.startswith(start) for word in full) for start in short)


def is_nobody(text: str) -> bool:
    """A blank, or what people write in place of one."""
    bare = text.strip(" .!?()[]*_-–—")
    return not bare or ("@" not in bare and bool(NOBODY.fullmatch(bare)))


def is_name(text: str) -> bool:
    """Whether it could be one, as a number, a note, an answer or a sentence could not."""
    return bool(NAME.fullmatch(text)) and not (_is_aside(text) or ANSWER.fullmatch(text) or CHATTER.search(text))


def is_chatter(text: str) -> bool:
    """A piece of a message, a time or a subheading."""
    return bool(CHATTER.search(text) or STRAY.search(text))


def are_names(cells: Sequence[str], *, in_full: bool = False) -> bool:
    """Whether a column is mostly names. Those seldom come twice, as sizes, towns and answers do."""
    written = [cell for cell in cells[:SAMPLE] if not (is_nobody(cell) or ANSWER.fullmatch(cell))]
    names = {_named(cell).name for cell in written if len(cell) <= LONGEST_CELL}
    return 2 * sum(is_name(it) and (not in_full or 0 < it.count(" ") < 4) for it in names) > len(written)


def is_pair(cell: str) -> bool:
    return len(cell) <= LONGEST_CELL and len(people_in(cell)[1]) > 1


def lists_pairs_loosely(cells: Sequence[str]) -> bool:
    """Whether a comma or a dash in this column stands between two people. In "Lee, Dana" it does not."""
    cells = [cell for cell in cells[:SAMPLE] if 0 < len(cell) <= LONGEST_CELL]
    plain = [cell for cell in cells if not is_pair(cell)]
    divided = [cell for cell in plain if len(people_in(cell, loosely=True)[1]) > 1]
    clear = sum(bool(BREAK.search(cell)) or _has_two_full_names(cell) for cell in divided)
    return clear > 0 and 2 * clear >= len(divided) and 2 * (clear + len(cells) - len(plain)) >= len(cells)


def people_in(cell: str, loosely: bool = False) -> tuple[str, list[Named]]:
    """The team, if the cell gives one, and the people. Loosely, a comma or a dash joins two people as "&" does."""
    if len(re.findall(r"[&+/,;–—]| (?:-|and|with|und|et|x)", cell)) > MOST_MARKS:
        return "", [Named(cell)]
    team, cell = "", re.sub(r"^\d{1,4}[.)] ", "", cell).replace("&amp;", "&").replace("&nbsp;", " ")
    cell = TOLD_PARTNER.sub(r" & \1", cell)
    if (labeled := LABELED.fullmatch(cell)) and _named(labeled[2]).name and not _is_aside(labeled[2]):
        team, cell, loosely = labeled[1], labeled[2], True
    pieces = _pieces(cell)
    joined = [piece for piece in pieces if len(_split(piece)) > 1]
    if joined:
        others = [piece for piece in pieces if piece not in joined]
        # What stands beside a pair is its team, unless it reads like a remark: "(arriving late)".
        team = team or next((it for it in others if "@" not in it and (cell.islower() or not it[0].islower())), "")
        parts = [part for piece in joined for part in _split(piece)] + [it for it in others if mailbox(it)]
        if sum("," in part for part in parts) == 1:  # "Al Day, Jo Fox and Cy Ray" is three
            parts = [it for part in parts for it in (COMMA.split(part) if _has_two_full_names(part) else [part])]
    elif loosely:
        parts = [part for part in BREAK.split(cell) if not _is_aside(part)]
        parts = COMMA.split(parts[0]) if len(parts) == 1 else parts
    else:
        parts = pieces if len(pieces) == 1 or all(map(mailbox, pieces[1:])) else [cell]
    people = _people(parts)
    if len(people) == 2 and HONORIFIC.fullmatch(people[0].name):  # "Mr. & Mrs. Day"
        honorific, _space, surname = people[1].name.partition(" ")
        if surname and HONORIFIC.fullmatch(honorific):
            people[0] = people[0]._replace(name=f"{people[0].name} {surname}")
    return team, people


def _pieces(cell: str) -> list[str]:
    """What dashes and a last bracket set apart, less any note such as "paid" or "needs a partner"."""
    bracketed = BRACKETED.fullmatch(cell)
    pieces = BREAK.split(bracketed[1] if bracketed else cell)
    if bracketed and not re.fullmatch(r"s?he/\w+|they/\w+", bracketed[2], re.IGNORECASE):
        pieces.append(bracketed[2])
    return [piece for piece in pieces if not _is_aside(piece)] if len(pieces) > 1 else pieces


def _is_aside(text: str) -> bool:
    return is_nobody(text) or bool(NOTE.fullmatch(text))


def _split(text: str) -> list[str]:
    cuts = [0, *(at for found in JOINER.finditer(text) if found["joiner"] for at in found.span()), len(text)]
    return [text[start:end].strip(" ,") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _has_two_full_names(text: str) -> bool:
    return not SURNAME_FIRST.match(text) and sum(" " in _named(part).name for part in COMMA.split(text)) > 1


def _people(parts: Sequence[str]) -> list[Named]:
    """An address that stands by itself goes to the first person who has none."""
    found = [_named(part) for part in parts]
    found = [it for it in found if it.address or not (_is_aside(it.name) if len(parts) > 1 else not it.name)]
    spare = [it.address for it in reversed(found) if not it.name]
    people = [Named(name, address or (spare.pop() if spare else "")) for name, address in found if name]
    return people + [Named("", address) for address in reversed(spare)]


def _named(text: str) -> Named:
    if box := mailbox(text):
        return Named(*box)
    if last := LAST_ADDRESS.search(text):
        return Named(text[: last.start()].strip(" ,;:-–—"), last[1].lower())
    if (bracketed := BRACKETED.fullmatch(text)) and _is_aside(bracketed[2]):
        text = bracketed[1]
    return Named(AFTERTHOUGHT.sub("", EMOJI.sub("", text).strip()))
