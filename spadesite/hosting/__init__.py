"""The pages and the admin of `games.venue`. They are up here, as they tell of what every other app does."""
