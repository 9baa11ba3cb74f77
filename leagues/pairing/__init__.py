"""Who meets whom, and who is ahead, as pure functions. An entry is just its id here."""
