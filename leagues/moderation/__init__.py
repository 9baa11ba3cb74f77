"""The staff's pages: reports, flags, warnings, bans and voided games."""
