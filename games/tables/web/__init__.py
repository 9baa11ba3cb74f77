"""A table's pages, forms and sockets, and the lobby."""
