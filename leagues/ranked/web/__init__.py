"""The ranked page: its views, forms, socket and fragments."""
