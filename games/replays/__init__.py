"""Finished games: browsing them, stepping through them, and their records."""
