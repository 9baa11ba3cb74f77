"""The scorekeeper, for games that are played with real cards."""
