"""With no variable set, the site runs embedded on SQLite. docs/hosting.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from accounts.settings import *  # noqa: F403
from config import assets, environment
from config.environment import env

django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent
DATA_DIR = environment.data_dir()
REDIS_URL = env.str("REDIS_URL", "")
BOT_DELAY = environment.seconds("TAPETE_BOT_DELAY", default=1, most=30)
DEBUG = env.bool("TAPETE_DEBUG", False)
SECRET_KEY = env.str("TAPETE_SECRET_KEY", "") or environment.secret_key(DATA_DIR)

# Addresses

_url = environment.public_url()
PUBLIC_URL = f"{_url.scheme}://{_url.netloc}" if _url else ""
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *([_url.hostname] if _url else [])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if _url else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
if SESSION_COOKIE_SECURE:
    # Daphne speaks plain HTTP here, so an https address means that a proxy stands in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

# Parts

INSTALLED_APPS = [
    "config",
    "tournaments",
    "games.api",
    "games.history",
    "games.learn",
    "games.lobby",
    "games.matchmaking",
    "games.profiles",
    "games.replay",
    "games.table",
    "games.matches",
    "games.ratings",
    "games.chat",
    "games.bots",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.api.errors.UnknownRouteMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.PreferencesMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# Storage, messages between processes, and tasks

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "tapete.sqlite3"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["CONN_MAX_AGE"] = 60
    DATABASES["default"]["OPTIONS"] = {
        # A transaction that starts by reading can't wait for the write lock, and fails as "locked".
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 12, "timeout": 10}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES: dict[str, dict[str, Any]]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "config.runtime.relay.RelayedChannelLayer", "CONFIG": {"url": REDIS_URL}}
    }
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}}
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2, "max_retries": 0}
    CELERY_BROKER_CONNECTION_MAX_RETRIES = None
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.runtime.layer.ThreadSafeChannelLayer"}}
    # The cache holds the rate limits, which its default size would let a crowd push out.
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.01}
# The limit is one for all queues, so a backlog of bots or reviews would use it up and shut out the sweep.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_TASK_PUBLISH_RETRY = False  # the sweep queues again whatever was lost
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_TIMER_PRECISION = 0.02

# Without a mail server, mail is printed where the operator can read it.
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
DEFAULT_FROM_EMAIL = env.str("TAPETE_MAIL_FROM", f"Tapete <tapete@{_url.hostname if _url else 'localhost'}>")

# Pages

_packaged_templates = CONFIG_DIR / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_packaged_templates if _packaged_templates.is_dir() else CONFIG_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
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

_version = assets.fingerprint(CONFIG_DIR.parent)
STATIC_URL = f"/static/{_version}/"
STATIC_ROOT = DATA_DIR / "static" / _version
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LOCALE_PATHS = sorted((CONFIG_DIR / "locale").glob("*/"))
TIME_ZONE = env.str("TAPETE_TIME_ZONE", "Europe/Madrid")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain"},
        "nowhere": {"class": "logging.NullHandler"},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is the caller's mistake, and the answer has told them so.
        "django.request": {"level": "ERROR"},
        "django.security": {"handlers": ["nowhere"], "propagate": False},
    },
}
