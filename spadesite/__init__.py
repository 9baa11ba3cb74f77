"""The site as a whole: settings, entry points and site-wide commands."""

# Tasks are sent through the default Celery app, so it has to exist in every process.
from spadesite.celery import app as celery_app

__all__ = ["celery_app"]
