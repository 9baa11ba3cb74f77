"""Reading a list of players from a file as people save it, or from pasted text. Plain Python, with no Django."""

from leagues.rosters.files import may_be_text, read_roster
from leagues.rosters.rows import LARGEST_FILE, BadRoster, RosterRow

__all__ = ["LARGEST_FILE", "BadRoster", "RosterRow", "may_be_text", "read_roster"]
