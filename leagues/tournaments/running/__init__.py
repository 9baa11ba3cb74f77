"""A tournament running itself. Everything here is called with its lock held."""
