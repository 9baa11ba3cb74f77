"""Why one choice is better than another: a fact that the seat could see, and what the search measured."""
