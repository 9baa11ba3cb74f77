"""Computer players: a seat view in, an action out. docs/bots.md explains how each level thinks."""
