"""Matches between two bots on duplicate deals. docs/arena.md explains the figures."""
