"""Bots for duplicate play, which answer alike at every table of an event, even across an upgrade."""
