"""A league beyond its seasons: its members, its tables, its records, and staff's say over it."""
