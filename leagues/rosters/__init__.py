"""Reading a sign-up sheet from a file as people save it, or from pasted text. Plain Python, with no Django."""

from leagues.rosters.columns import Plan, Reading, Use, read_columns
from leagues.rosters.entries import Listed, group_entries
from leagues.rosters.files import may_be_text, read_roster, read_sheet
from leagues.rosters.rows import LARGEST_FILE, BadRoster, RosterRow

__all__ = [
    "LARGEST_FILE",
    "BadRoster",
    "Listed",
    "Plan",
    "Reading",
    "RosterRow",
    "Use",
    "group_entries",
    "may_be_text",
    "read_columns",
    "read_roster",
    "read_sheet",
]
