"""With no variable set, the site runs embedded on SQLite. docs/reference.md lists the variables."""

import secrets
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF
from environ import Env

from accounts.settings import *  # noqa: F403
from config import assets, environment

django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()
REDIS_URL = environment.redis_url()
BOT_DELAY = environment.seconds("TAPETE_BOT_DELAY", default=1, most=30)
PUZZLES = environment.whole_number("TAPETE_PUZZLES", default=1000, least=0)
DEBUG = Env().bool("TAPETE_DEBUG", False)
_secret_key = environment.secret_key(DATA_DIR)
SECRET_KEY_IS_MISSING = not _secret_key  # see config.server.requirements.need_secret_key
SECRET_KEY = _secret_key or secrets.token_urlsafe(50)

# Addresses

_url = environment.public_url()
PUBLIC_URL = f"{_url.scheme}://{_url.netloc}" if _url else ""
LISTENING_URL = "http://127.0.0.1:8000"  # a web process puts its own here
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_url.hostname] if _url else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _url else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    # Daphne speaks plain HTTP here, so an https address means that a proxy stands in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on every subdomain, and preloaded. A club's other sites are not ours to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
PROXIES = environment.whole_number("TAPETE_PROXIES", default=int(SESSION_COOKIE_SECURE), least=0)

# Several limits follow from each of these: see docs/reference.md.
PEOPLE_PER_ADDRESS = environment.whole_number("TAPETE_PEOPLE_PER_ADDRESS", default=200)
TABLES_PER_USER = environment.whole_number("TAPETE_TABLES_PER_USER", default=100)

# Parts

INSTALLED_APPS = [
    "config",  # first, so that its translations are preferred to those of allauth and the admin
    "config.legal",
    "config.server",
    "config.server.backups",
    "tournaments",
    "games.web.api",
    "games.web.deals",
    "games.web.history",
    "games.web.learn",
    "games.web.lobby",
    "games.web.matchmaking",
    "games.practice",
    "games.practice.mistakes",
    "games.web.profiles",
    "games.web.replay",
    "games.web.table",
    "games.matches",
    "games.ratings",
    "games.chat",
    "games.bots",
    "accounts.notifications",
    "accounts.notifications.delivery",
    "accounts.admission",
    "accounts.site",
    "accounts",
    "allauth",
    "allauth.account",
    "config.server.dashboard.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.web.api.errors.UnknownRouteMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.PreferencesMiddleware",
    "accounts.guests.ReturningGuestMiddleware",
    "accounts.admission.middleware.AdmissionMiddleware",
    "config.server.web.body_limit.BodyLimitMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
if environment.choice("TAPETE_LOG_REQUESTS", "off", "on") == "on":
    MIDDLEWARE.insert(0, "config.server.monitoring.requests.RequestLogMiddleware")
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# Storage, messages between processes, and tasks

_embedded_database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "tapete.sqlite3"}
DATABASES: dict[str, dict[str, Any]] = {"default": environment.database() or _embedded_database}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    environment.make_private(*(Path(f"{DATABASES['default']['NAME']}{end}") for end in ("", "-wal", "-shm")))
    DATABASES["default"]["ENGINE"] = "config.server.sqlite"
    DATABASES["default"]["CONN_MAX_AGE"] = 60
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that starts by reading can't wait for the write lock, and fails as "locked".
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Without fullfsync, macOS leaves a commit in the drive's cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    # Pages can hold 12 (config/server/web/lanes.py), so the moves always have the rest.
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 20, "timeout": 10}
    DATABASES["default"]["ENGINE"] = "config.server.postgresql"

#: The longest that an automatic backup is kept, unless it is the only one. The privacy page states it.
BACKUP_DAYS = 30

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "common.redis_relay.RelayedChannelLayer",
            "CONFIG": {"url": REDIS_URL},
        }
    }
    CACHES = {"default": {"BACKEND": "common.cache.FallbackCache", "LOCATION": REDIS_URL}}
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0}
    CELERY_BROKER_CONNECTION_MAX_RETRIES = None
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "common.channel_layer.ThreadSafeChannelLayer"}}
    # The cache holds the rate limits, which its default size would let a crowd push out.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
# The limit is one for all queues, so a backlog of bots or reviews would use it up and shut out the sweep.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_PUBLISH_RETRY = False  # the sweep queues again whatever was lost
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

vars().update(environment.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = SERVER_EMAIL = (
    environment.variable("TAPETE_MAIL_FROM") or f"Tapete <tapete@{_url.hostname if _url else 'localhost'}>"
)

# Pages

_packaged_templates = CONFIG_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged_templates if _packaged_templates.is_dir() else CONFIG_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "config.server.web.csrf.context",
                "accounts.site.current.context",
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Nothing inline and nothing from another host, so text that slips into a page can neither run nor call out.
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        # Safari 15 does not count a socket to the same host as 'self'.
        "connect-src": [SELF, PUBLIC_URL.replace("http", "ws", 1)] if _url else None,
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

STATIC_VERSION = assets.fingerprint(CONFIG_DIR.parent)
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATICFILES_DIRS = [CONFIG_DIR.parent / "games" / "static"]
FILE_UPLOAD_PERMISSIONS = 0o600

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
TIME_ZONE = environment.time_zone()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "config.server.monitoring.logs.PlainFormatter"},
        "json": {"()": "config.server.monitoring.logs.JsonFormatter"},
    },
    "handlers": {
        "console": {
            "class": "config.server.monitoring.repeats.RepeatsHandler",
            "formatter": environment.choice("TAPETE_LOG_FORMAT", "plain", "json"),
        },
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "tapete.request": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is the caller's mistake, and the answer has told them so.
        "django.request": {"level": "ERROR"},
        "django.security": {"handlers": ["nowhere"], "propagate": False},
    },
}
