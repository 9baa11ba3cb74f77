"""Who is in a season: signing up, invitations and imported rosters."""
