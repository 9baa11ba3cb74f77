"""The compiled part of training. No game needs it."""
