"""Taking entries from a sign-up sheet: the preview that any event can use, and the season's page."""
