"""The game at a table: opening it, dealing, moves, hints and ending."""
