class ArenaError(Exception):
    """A match that cannot start or go on. The message is for the person who asked for it."""
