"""What the site is called."""

from django.conf import settings
from django.utils.functional import lazy

from games.venue.current import venue


def site_name() -> str:
    return venue().name or settings.SITE_NAME


site_name_lazy = lazy(site_name, str)  # for a library that is given the name once, at start-up
