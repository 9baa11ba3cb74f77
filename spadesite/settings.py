"""Settings, all from the environment. docs/configuration.md lists the variables.

Without DATABASE_URL and REDIS_URL the site is in its embedded mode: SQLite, and everything else in memory.
"""

import atexit
import gc
import warnings
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF
from django.utils.functional import lazy
from django.utils.module_loading import import_string
from pythonjsonlogger.core import RESERVED_ATTRS

from spadesite.ops.data_dir import stored_secret_key

# Starting makes many objects and little garbage. Collecting it, and again at exit, was a third of a command's time.
gc.set_threshold(20_000)
atexit.register(gc.freeze)
django_stubs_ext.monkeypatch()  # lets ModelAdmin[Table] and the like be written at run time
env = environ.Env()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = Path(env.str("SPADES_DATA_DIR", "") or platformdirs.user_data_dir("spadesite")).expanduser().absolute()
DATABASE_URL: str = env.str("DATABASE_URL", "")
REDIS_URL: str = env.str("REDIS_URL", "")

PRODUCTION = bool(DATABASE_URL or REDIS_URL)
HOST_NAMES: list[str] = [name.strip() for name in env.list("ALLOWED_HOSTS", default=[]) if name.strip()]
_LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
_public_name = next((name.lstrip(".") for name in HOST_NAMES if name not in (*_LOOPBACK, "*")), "")

SITE_NAME: str = env.str("SPADES_SITE_NAME", "Spadesite")  # unless the admin has one: ask `branding.site_name`
_likely_url = f"https://{_public_name}" if PRODUCTION and _public_name else "http://localhost:8000"
SITE_URL: str = (env.str("SPADES_SITE_URL", "") or _likely_url).rstrip("/")
SPADES_PACE: float = env.float("SPADES_PACE", 1.0)
GRACE_SECONDS = max(12, env.int("SPADES_GRACE", default=90))  # in a tournament. An open page is seen that often
SHUFFLE_WAIT_SECONDS = 5  # the first deal waits this long, at most, for the players' browsers to add randomness

# Safety

MEMBER_LEAGUES: bool = env.bool("SPADES_MEMBER_LEAGUES", True)  # or only staff can start a league
DEBUG: bool = env.bool("SPADES_DEBUG", False)
HAS_OWN_KEY = bool(env.str("SECRET_KEY", ""))  # spadesite.ops.checks insists on one in production
SECRET_KEY: str = env.str("SECRET_KEY", "") or stored_secret_key(DATA_DIR)
ALLOWED_HOSTS = [*HOST_NAMES, *_LOOPBACK]

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")
SECURE_REDIRECT_EXEMPT = [r"^healthz$", r"^metrics$"]  # monitors call these from behind the proxy
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True  # browsers' preload lists take no site under a year
_sources = {"default-src": SELF, "base-uri": NONE, "form-action": SELF, "frame-ancestors": NONE, "object-src": NONE}
CONTENT_SECURITY_POLICY = {"DIRECTIVES": {directive: [source] for directive, source in _sources.items()}}
TRUSTED_PROXIES: list[str] = env.list("SPADES_PROXIES", default=["127.0.0.1", "::1"] if SECURE_SSL_REDIRECT else [])
METRICS_TOKEN: str = env.str("SPADES_METRICS_TOKEN", "")
DEAD_AFTER: int = env.int("SPADES_DEAD_AFTER", 15)  # seconds of silence from beat or the workers that fail /healthz

# docs/deploy.md explains these. A name that ends in -address counts everyone who shares one.
RATE_LIMITS = {
    "logins-address": "120/minute",
    "sign-ups-address": "200/hour",
    "login-codes-address": "200/hour",
    "guests-address": "500/hour",
    "codes-address": "30/10 minutes",  # wrong ones
    "tables": "200/hour",
    "tables-address": "3000/hour",
    "sheets": "60/hour",
    "sheets-address": "1000/hour",
    "reviews": "30/hour",
    "reviews-address": "300/hour",
    "uploads": "60/hour",
    "uploads-address": "300/hour",
    "downloads": "20/hour",
    "downloads-address": "200/hour",
    "hints": "120/minute",
    "hints-address": "1200/minute",
    "chat": "6/15 seconds",
    "phrases": "5/30 seconds",
    "invitations": "60/hour",
    "tournaments": "10/day",
    "friend-requests": "50/day",
    "leagues": "5/day",
    "league-invitations": "200/day",  # each person written to
    "announcements": "10/hour",
    "messages": "300/10 seconds",
    "connections": "120/minute",
    "connections-address": "1200/minute",
    "sockets": "40",
    "sockets-address": "1000",
    "waits-address": "100",  # each holds a thread
}
for _limit in env.list("SPADES_LIMITS", default=[]):  # ops/checks.py explains one that is written wrongly
    _name, _equals, _rate = _limit.partition("=")
    RATE_LIMITS[_name.strip()] = _rate.strip()

INSTALLED_APPS = [
    "spadesite",
    "spadesite.activity",
    "leagues.tournaments",
    "leagues.seasons",
    "leagues.daily",
    "leagues.moderation",
    "leagues.ranked",
    "leagues.ratings",
    "games.sheets",
    "games.friends",
    "games.stats",
    "games.replays",
    "games.tables",
    "games.players",
    "games.venue",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # with or without keys, so that every site has the same tables
    "django_htmx",
    "ninja",
    "post_office",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "spadesite.middleware.refusals.ApiErrorsAsJson",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "spadesite.middleware.words.visitors_words",
    "spadesite.sharing.messengers.previews_of_refusals",
    "spadesite.middleware.refusals.RefusalPages",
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
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "games.tables.templatetags",
                "spadesite.sharing.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.players.accounts.identity.player_context",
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

LANGUAGE_CODE: str = env.str("SPADES_LANGUAGE", "") or "en"  # one for the whole site
LOCALE_PATHS = [DATA_DIR / "locale", ASSETS_DIR / "locale"]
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
    # The sockets' threads keep a connection each. A short `reconnect_timeout` stops the pool's waits from growing.
    _database_options["pool"] = {"min_size": 2, "max_size": max(12, _pool_size), "timeout": 3, "reconnect_timeout": 2}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

REDIS_PREFIX: str = env.str("SPADES_REDIS_PREFIX", "") or "spades"  # lets several sites share a server
CACHES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "spadesite.ops.cache.SteadyCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": REDIS_PREFIX,
            "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "games.live.layer.RedisLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"{REDIS_PREFIX}:"},
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    # A move has committed by the time that its task is sent, so sending gives up quickly: the sweep makes it good.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 2, "socket_timeout": 2}
    CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False  # for the same reason, Redis need not keep a taken task
    CELERY_BROKER_TRANSPORT_OPTIONS["global_keyprefix"] = f"{REDIS_PREFIX}:"
else:
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 9999}}}
    CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}

CELERY_IMPORTS = ["games.players.mail", "spadesite.nightly"]
CELERY_DB_REUSE_MAX = 1000  # or every task would open a connection. spadesite.celery drops one that has failed
# `celery` is for what live games wait on. A worker that names no queue takes them all.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, "reviews": {}, "jobs": {}, "mail": {}}
CELERY_TASK_ROUTES = {
    "games.replays.tasks.review": {"queue": "reviews"},
    "games.players.tasks.send_waiting_mail": {"queue": "mail"},
    "games.players.tasks.clean_up": {"queue": "jobs"},
    "games.replays.tasks.drop_old_uploads": {"queue": "jobs"},
    "games.stats.tasks.*": {"queue": "jobs"},
    "leagues.daily.tasks.*": {"queue": "jobs"},
    "leagues.moderation.tasks.*": {"queue": "jobs"},
    "leagues.ratings.tasks.replay_ledger": {"queue": "jobs"},
    "leagues.seasons.tasks.*": {"queue": "jobs"},
    "spadesite.*": {"queue": "jobs"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True  # Celery warns at each outage until it is chosen
CELERY_WORKER_CONSUMER = "spadesite.ops.worker:SteadyConsumer"
CELERY_WORKER_POOL = "spadesite.ops.stopping:PromptPool"
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
# Every periodic task catches up from the database, so beat has nothing to remember between runs.
CELERY_BEAT_SCHEDULER = "spadesite.ops.beat:RestfulScheduler"
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    "sweep": {"task": "games.tables.tasks.sweep", "schedule": 1.0, "options": {"expires": 10}},
    "bans": {"task": "games.players.tasks.lift_bans", "schedule": 60.0, "options": {"expires": 60}},
    "clean-up": {"task": "games.players.tasks.clean_up", "schedule": 900.0, "options": {"expires": 900}},
    "flags": {"task": "leagues.moderation.tasks.flag_meetings", "schedule": 3600.0, "options": {"expires": 3600}},
    "absences": {"task": "games.tables.tasks.mind_absences", "schedule": 10.0, "options": {"expires": 10}},
    "ranked-queue": {"task": "leagues.ranked.tasks.run_queue", "schedule": 1.0, "options": {"expires": 2}},
    "ranked-catch-up": {"task": "leagues.ranked.tasks.catch_up", "schedule": 30.0, "options": {"expires": 30}},
    "ratings": {"task": "leagues.ratings.tasks.rate_ended_games", "schedule": 15.0, "options": {"expires": 15}},
    "tournaments": {"task": "leagues.tournaments.tasks.sweep", "schedule": 2.0, "options": {"expires": 2}},
    "daily": {"task": "leagues.daily.tasks.catch_up", "schedule": 30.0, "options": {"expires": 30}},
    "league-results": {"task": "leagues.seasons.tasks.record_results", "schedule": 30.0, "options": {"expires": 30}},
    "league-reminders": {"task": "leagues.seasons.tasks.send_reminders", "schedule": 60.0, "options": {"expires": 60}},
    "reviews": {"task": "games.replays.tasks.review", "schedule": 2.0, "options": {"expires": 2}},
    "mail": {"task": "games.players.tasks.send_waiting_mail", "schedule": 2.0, "options": {"expires": 2}},
    "jobs": {"task": "spadesite.ops.liveness.show_life", "schedule": 2.0, "options": {"expires": 2}},
    "stats": {"task": "games.stats.tasks.count_ended_games", "schedule": 60.0, "options": {"expires": 60}},
    "uploads": {"task": "games.replays.tasks.drop_old_uploads", "schedule": 3600.0, "options": {"expires": 3600}},
    "activity": {"task": "spadesite.activity.tasks.note_activity", "schedule": 60.0, "options": {"expires": 60}},
    "nightly": {"task": "spadesite.nightly.run_if_due", "schedule": 60.0, "options": {"expires": 60}},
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

ACCOUNT_ADAPTER = "games.players.accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_FORMS = {
    "add_email": "games.players.web.account_forms.ChangeEmailForm",
    "change_password": "games.players.web.account_forms.ChangePasswordForm",
    "reset_password": "games.players.web.account_forms.ResetPasswordForm",
    "reset_password_from_key": "games.players.web.account_forms.ResetPasswordKeyForm",
    "set_password": "games.players.web.account_forms.SetPasswordForm",
    "signup": "games.players.web.account_forms.SignupForm",
}
ACCOUNT_EMAIL_SUBJECT_PREFIX = lazy(lambda: f"[{import_string('games.venue.branding.site_name')()}] ", str)()
ACCOUNT_SESSION_REMEMBER = True
# allauth's limits for an address would shut out a club. RATE_LIMITS has those, and these guard each account.
ACCOUNT_RATE_LIMITS = {"login": None, "signup": None, "login_failed": "10/5m/key", "reset_password": "60/m/ip,5/m/key"}
ACCOUNT_RATE_LIMITS["request_login_code"] = "3/m/key,10/h/key"
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 600
ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5

GOOGLE_CLIENT_ID: str = env.str("GOOGLE_CLIENT_ID", "").strip()
GOOGLE_CLIENT_SECRET: str = env.str("GOOGLE_CLIENT_SECRET", "").strip()
GOOGLE_SIGN_IN = bool(GOOGLE_CLIENT_ID and GOOGLE_CLIENT_SECRET)
SOCIALACCOUNT_ADAPTER = "games.players.accounts.google.GoogleAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # a newcomer chooses a name
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {
    "google": {
        "AUTHORIZE_URL": "https://accounts.google.com/o/oauth2/v2/auth",  # pages with the button may lead to its host
        "AUTH_PARAMS": {"prompt": "select_account"},  # a computer may be shared
        "OAUTH_PKCE_ENABLED": True,
        "SCOPE": ["openid", "email"],
    }
}

_mail_server = env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://")
vars().update(_mail_server)
EMAIL_BACKEND = "games.players.outbox.OutboxBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL: str = env.str("DEFAULT_FROM_EMAIL", "") or "spades@localhost"
POST_OFFICE = {
    "BACKENDS": {"default": _mail_server["EMAIL_BACKEND"]},
    "MESSAGE_ID_ENABLED": True,  # an e-mail that a crash sends twice is then shown once by most mailboxes
    "MESSAGE_ID_FQDN": _public_name or "localhost",
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": ["levelname", "name", "process", "message"],
            "rename_fields": {"levelname": "level", "name": "logger", "exc_info": "traceback"},
            "timestamp": "time",
            # Celery's `data` holds a task's arguments, such as a mail's text.
            "reserved_attrs": [*RESERVED_ATTRS, "data", "request", "status_code"],
        },
    },
    "filters": {"outages": {"()": "spadesite.ops.logs.BriefOutages"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": env.str("SPADES_LOG_FORMAT", "") or ("json" if PRODUCTION else "plain"),
            "filters": ["outages"],
        }
    },
    "root": {"handlers": ["stderr"], "level": env.str("SPADES_LOG_LEVEL", "WARNING").upper()},
    "loggers": {
        "django": {"handlers": []},
        "post_office": {"handlers": ["stderr"], "propagate": False},  # or it would set up a handler of its own
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the error page says what to do
    },
}
