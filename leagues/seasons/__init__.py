"""Leagues and their seasons: entries, rounds, fixtures, standings and the organiser's pages."""
