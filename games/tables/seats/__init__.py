"""The people at a table: sitting, hosting, watching, chatting, leaving and being away."""
