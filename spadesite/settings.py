"""Settings, all from the environment. docs/configuration.md lists the variables.

Without DATABASE_URL and REDIS_URL the site is in its embedded mode: SQLite, and everything else in memory.
"""

import warnings
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs

from spadesite.data_dir import stored_secret_key

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Table] and the like be written at run time
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("SPADES_DATA_DIR", "") or platformdirs.user_data_dir("spadesite")).expanduser().absolute()
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")

SITE_NAME: str = env.str("SPADES_SITE_NAME", "Spadesite")
SITE_URL: str = (env.str("SPADES_SITE_URL", "") or "http://localhost:8000").rstrip("/")  # for links in e-mail
SPADES_PACE: float = env.float("SPADES_PACE", 1.0)
SHUFFLE_WAIT_SECONDS = 5  # the first deal waits this long, at most, for the players' browsers to add randomness

DEBUG: bool = env.bool("SPADES_DEBUG", False)
SECRET_KEY: str = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)
ALLOWED_HOSTS: list[str] = [*env.list("ALLOWED_HOSTS", default=[]), "localhost", "127.0.0.1", "[::1]"]

INSTALLED_APPS = [
    "spadesite",
    "leagues.seasons",
    "leagues.moderation",
    "leagues.ranked",
    "leagues.ratings",
    "games.friends",
    "games.replays",
    "games.tables",
    "games.players",
    "allauth",
    "allauth.account",
    "django_htmx",
    "ninja",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "spadesite.security.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "spadesite.refusals.RefusalPages",
]
ROOT_URLCONF = "spadesite.urls"
ASGI_APPLICATION = "spadesite.asgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "games.tables.templatetags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.players.identity.player_context",
                "spadesite.views.site_context",
            ],
        },
    }
]
FORM_RENDERER = "spadesite.forms.SiteFormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # files are served where they lie, so no install needs collectstatic
WHITENOISE_ALLOW_ALL_ORIGINS = False
# WhiteNoise streams with a plain iterator, which ASGI reads into memory. The files are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

# Storage and messaging

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "spades.sqlite3"}
}
_database_options = DATABASES["default"].setdefault("OPTIONS", {})
if "sqlite" in DATABASES["default"]["ENGINE"]:
    _database_options.update(transaction_mode="IMMEDIATE", timeout=20, init_command="PRAGMA journal_mode=WAL")
elif _pool_size := env.int("DATABASE_POOL_SIZE", 0):
    _database_options["pool"] = {"min_size": 2, "max_size": max(2, _pool_size), "timeout": 10}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

CACHE_PREFIX = "spades"
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }
    CELERY_BROKER_URL = REDIS_URL
    # A move has committed by the time that its task is sent, so sending gives up quickly: the sweep makes it good.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2}
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}

CELERY_IMPORTS = ["games.players.mail", "spadesite.nightly"]
# A worker that names no queue takes both.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, "reviews": {}}
CELERY_TASK_ROUTES = {"games.replays.tasks.review": {"queue": "reviews"}}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Every periodic task catches up from the database, so beat has nothing to remember between runs.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep": {"task": "games.tables.tasks.sweep", "schedule": 1.0, "options": {"expires": 10}},
    "bans": {"task": "games.players.tasks.lift_bans", "schedule": 60.0, "options": {"expires": 60}},
    "clean-up": {"task": "games.players.tasks.clean_up", "schedule": 900.0, "options": {"expires": 900}},
    "flags": {"task": "leagues.moderation.tasks.flag_meetings", "schedule": 3600.0, "options": {"expires": 3600}},
    "absences": {"task": "games.tables.tasks.mind_absences", "schedule": 10.0, "options": {"expires": 10}},
    "ranked-queue": {"task": "leagues.ranked.tasks.run_queue", "schedule": 1.0, "options": {"expires": 2}},
    "ranked-catch-up": {"task": "leagues.ranked.tasks.catch_up", "schedule": 30.0, "options": {"expires": 30}},
    "ratings": {"task": "leagues.ratings.tasks.rate_ended_games", "schedule": 15.0, "options": {"expires": 15}},
    "league-results": {"task": "leagues.seasons.tasks.record_results", "schedule": 30.0, "options": {"expires": 30}},
    "league-reminders": {"task": "leagues.seasons.tasks.send_reminders", "schedule": 60.0, "options": {"expires": 60}},
    "reviews": {"task": "games.replays.tasks.review", "schedule": 2.0, "options": {"expires": 2}},
    "uploads": {"task": "games.replays.tasks.drop_old_uploads", "schedule": 3600.0, "options": {"expires": 3600}},
    "nightly": {"task": "spadesite.nightly.run_if_due", "schedule": 60.0, "options": {"expires": 60}},
}

# Limits

RATE_LIMITS = {
    "chat": "6/15 seconds",
    "invitations": "60/hour",
    "friend-requests": "50/day",
}

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # the session is all that ties a guest to their games

ACCOUNT_ADAPTER = "games.players.accounts.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"[{SITE_NAME}] "
ACCOUNT_SESSION_REMEMBER = True

vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL: str = env.str("DEFAULT_FROM_EMAIL", "") or "spades@localhost"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": env.str("SPADES_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": []},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the error page says what to do
    },
}
