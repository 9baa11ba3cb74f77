"""The shared sites' settings. Their tests register many people, and a real hash takes over half a second."""

import json
import os

from spadesite.settings import *  # noqa: F403
from spadesite.settings import SOCIALACCOUNT_PROVIDERS

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
SOCIALACCOUNT_PROVIDERS["google"] |= json.loads(os.environ.get("MOCK_GOOGLE", "{}"))
