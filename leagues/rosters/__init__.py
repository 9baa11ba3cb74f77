"""Reading a list of players from a file as people save it. Nothing here touches the database."""

from leagues.rosters.files import read_roster
from leagues.rosters.rows import LARGEST_FILE, BadRoster, RosterRow

__all__ = ["LARGEST_FILE", "BadRoster", "RosterRow", "read_roster"]
