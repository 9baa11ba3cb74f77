"""Importing this sets Django up with the tests' settings."""

import os
from contextlib import contextmanager

import django
from django.db import connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()


@contextmanager
def throw_away_database():
    """SQLite, or a new database on the server in DATABASE_URL."""
    real_name = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, autoclobber=True, serialize=False)
    try:
        yield
    finally:
        connection.creation.destroy_test_db(real_name, verbosity=0)
