"""The staff's view of whether anybody is playing, and how well they are served."""
