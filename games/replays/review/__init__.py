"""The expert bot's review of a finished game. docs/review.md explains it."""
