from leagues.seasons.models.entries import Entry, EntryStatus, Member
from leagues.seasons.models.fixtures import Fixture, Outcome, Place, Round, RoundStatus
from leagues.seasons.models.leagues import Announcement, League, LogEntry, Membership
from leagues.seasons.models.seasons import Admission, Division, Format, Season, SeasonStatus, Snapshot

__all__ = [
    "Admission",
    "Announcement",
    "Division",
    "Entry",
    "EntryStatus",
    "Fixture",
    "Format",
    "League",
    "LogEntry",
    "Member",
    "Membership",
    "Outcome",
    "Place",
    "Round",
    "RoundStatus",
    "Season",
    "SeasonStatus",
    "Snapshot",
]
