"""A player's own pages, forms, sockets and API routes."""
