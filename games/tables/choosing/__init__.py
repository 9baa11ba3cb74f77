"""Choosing the rules to play: by questions, by a link, option by option, or as last time."""
