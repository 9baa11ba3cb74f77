"""The tournament's page as fragments, and the socket that keeps them up to date."""
