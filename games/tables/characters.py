"""The bots' names. Each has its face in static/bots.svg. Logs hold them, so none may be changed or dropped."""

from collections.abc import Collection

from games.engine import Rules

# By level: a person's partner, and then their opponents from the left. Each is enough for the largest table.
CHARACTERS = {
    "easy": ("Pipit", "Dodo", "Puffin", "Kiwi", "Quail", "Budgie", "Goose", "Dove"),
    "medium": ("Jay", "Oriole", "Plover", "Magpie", "Tern", "Junco", "Egret", "Ibis"),
    "hard": ("Merlin", "Hawk", "Osprey", "Falcon", "Condor", "Owl", "Rook", "Crane"),
    "expert": ("Finch", "Wren", "Robin", "Heron", "Lark", "Raven", "Swift", "Kite"),
}
# For a bot whose entry in the log has no name.
BY_SEAT = ("Kite", "Wren", "Finch", "Robin", "Heron", "Lark", "Raven", "Swift")

_FACES = {name: name.lower() for names in CHARACTERS.values() for name in names}


def character_for(rules: Rules, level: str, seat: int, host_seat: int, taken: Collection[str]) -> str:
    """The same level in the same place, as the host sees it, is the same character at every table."""
    partners = list(rules.partners_of(host_seat))
    opponents = [other for other in rules.clockwise_after(host_seat) if other not in partners]
    place = partners.index(seat) if seat in partners else max(1, len(partners)) + opponents.index(seat)
    names = CHARACTERS[level]
    return next(name for name in names[place:] + names[:place] if name not in taken)


def face_of(name: str) -> str:
    """Its id in the sprite. A name may have been numbered. A bot in a record from elsewhere has no face."""
    return _FACES.get(name.rstrip("0123456789 "), "")
