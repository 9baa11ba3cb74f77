"""The plumbing of live pages, which knows nothing of Spades: fragments, sockets and pushes."""
