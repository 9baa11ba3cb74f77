"""What a player's reviews add up to, and their missed positions as drills. docs/review.md explains it."""
