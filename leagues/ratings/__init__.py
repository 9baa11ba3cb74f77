"""Ratings: the ledger, leaderboards, profiles and the nightly rankings."""
