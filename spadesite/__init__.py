"""The site as a whole: settings, entry points and site-wide commands."""

import spadesite.moved  # noqa: F401
