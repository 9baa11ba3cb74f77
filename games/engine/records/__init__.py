"""A game written down: its record and snapshot, and the shuffle and proof by which its deals can be checked."""
