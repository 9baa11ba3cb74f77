"""The shared sites' settings. Their tests register many people, and a real hash takes over half a second."""

from spadesite.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
