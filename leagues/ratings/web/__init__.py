"""Leaderboards and profiles, as pages and in the API."""
