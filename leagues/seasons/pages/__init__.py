"""A league's pages, and the forms behind its buttons."""
