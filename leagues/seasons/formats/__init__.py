"""Pairing and ranking as pure functions. An entry is just its id here."""
