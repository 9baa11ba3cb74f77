"""When things are due at a table: turn clocks, pauses, and outages. Nothing here changes a table."""
