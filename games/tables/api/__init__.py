"""The JSON routes of a table, for programs."""
