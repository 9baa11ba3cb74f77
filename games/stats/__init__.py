"""A player's numbers and achievements, from every game that they have finished."""
