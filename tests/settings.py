"""The site's settings, kept away from a developer's own games and workers."""

import atexit
import os
import shutil
import tempfile

_data_dir = tempfile.mkdtemp(prefix="spades-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["SPADES_DATA_DIR"] = _data_dir
os.environ["SPADES_PACE"] = "0"
os.environ["GOOGLE_CLIENT_ID"] = os.environ["GOOGLE_CLIENT_SECRET"] = ""
os.environ["DATABASE_POOL_SIZE"] = "0"

from spadesite.settings import *  # noqa: E402, F403
from spadesite.settings import DATABASES  # noqa: E402

# A file and not memory, so that threads meet SQLite's real locking. A name of its own lets two runs share a server.
DATABASES["default"]["TEST"] = {
    "NAME": f"{_data_dir}/test.sqlite3" if "sqlite" in DATABASES["default"]["ENGINE"] else f"test_spades_{os.getpid()}"
}
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"].setdefault("options", "-c synchronous_commit=off")  # no commit waits for the disk
# Tests in this process run the tasks that they want. Those in tests/stack start real workers.
CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No browser is there to add randomness. The tests of that turn the wait on again.
SHUFFLE_WAIT_SECONDS = 0
REDIS_PREFIX = f"spades-tests-{os.getpid()}"
# Clearing a Redis cache would flush the whole of its database.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
WHITENOISE_AUTOREFRESH = True  # or each new test client would first index every static file
