"""A table in the database: the one way to write it, and the ways to read it back."""
