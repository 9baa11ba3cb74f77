"""A tournament with real cards: entries that are only names, and results that are typed in."""
