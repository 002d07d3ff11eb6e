"""What the settings read from outside: variables, the data folder and the secret key in it."""

import os
import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, quote, urlsplit
from zoneinfo import ZoneInfo

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from environ import Env

# A URL's user and password end at its last @, unless that is in a parameter.
_CREDENTIALS = re.compile(r"^([\w+]+://)([^/?#:]*(?::(?:(?!\?\w+=).)*)?)(?=@)")


def variable(name: str) -> str:
    """As it was typed. django-environ would take one that starts with $ for the name of another."""
    return os.environ.get(name, "")


def data_dir() -> Path:
    folder = Path(variable("TAPETE_DATA_DIR") or platformdirs.user_data_dir("tapete", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"TAPETE_DATA_DIR: can't use {folder}: {error.strerror}") from None
    # The folder itself may be one that has other uses, such as a home folder.
    make_private(folder / "secret-key", folder / "backups")
    return folder


def make_private(*paths: Path) -> None:
    """For what came with wider permissions, as a copy does. `config.cli` sees to all that is new."""
    for path in paths:
        with suppress(OSError):  # it is not there yet, or its disk knows no permissions
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)


def secret_key(folder: Path) -> str:
    """Empty if there is none. Only the database can tell a new site from one that has lost its key."""
    if key := variable("TAPETE_SECRET_KEY"):
        return key
    try:
        return (folder / "secret-key").read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return ""
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"Can't read the secret key in {folder}: {error}") from None


def public_url() -> SplitResult | None:
    example = "https://cards.example.org"
    url = _url("TAPETE_URL", schemes=("http", "https"), example=example)
    if url and (not url.hostname or url.path.strip("/") or url.username):
        raise _malformed("TAPETE_URL", example, "it takes a host, and no path or user")
    return url


def database() -> dict[str, Any] | None:
    example = "postgres://user:password@host:5432/name"
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    if not (url := _url("DATABASE_URL", schemes=schemes, example=example)):
        return None
    config: dict[str, Any] = Env.db_url_config(_escaped(variable("DATABASE_URL")))
    if not (url.path.strip("/") or "service" in config.get("OPTIONS", {})):
        raise _malformed("DATABASE_URL", example, "it names no database")
    return config


def redis_url() -> str:
    example = "redis://host:6379/0"
    if not (url := _url("REDIS_URL", schemes=("redis", "rediss"), example=example)):
        return ""
    if not re.fullmatch(r"/?\d*", url.path):
        raise _malformed("REDIS_URL", example, "its path is not a number")
    return url.geturl()


def mail() -> dict[str, Any]:
    """Without a mail server the site writes no mail: see `accounts.mail`."""
    example = "smtp+tls://user:password@host:587"
    url = _url("EMAIL_URL", schemes=Env.EMAIL_SCHEMES, example=example)
    if url and url.scheme.startswith("smtp") and not url.hostname:
        raise _malformed("EMAIL_URL", example, "it names no host")
    config: dict[str, Any] = Env.email_url_config(_escaped(variable("EMAIL_URL")) or "consolemail://")
    if url and url.scheme.startswith("smtp") and (url.scheme != "smtp" or url.port == 465):
        # Providers use SSL and TLS for either kind of encryption, so a standard port has the last word.
        starttls = url.port in (25, 587) or (url.scheme == "smtp+tls" and url.port != 465)
        config |= {"EMAIL_USE_TLS": starttls, "EMAIL_USE_SSL": not starttls}
    return config


def time_zone() -> str:
    name = variable("TAPETE_TIME_ZONE") or "Europe/Madrid"
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"TAPETE_TIME_ZONE must be a zone such as Atlantic/Canary, not {name!r}"
        ) from None
    return name


def choice(name: str, default: str, *others: str) -> str:
    text = variable(name) or default
    if text not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join((default, *others))}, not {text!r}")
    return text


def seconds(name: str, *, default: float, most: float) -> float:
    text = variable(name) or str(default)
    try:
        if 0 <= float(text) <= most:
            return float(text)
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be a number of seconds from 0 to {most:g}, not {text!r}")


def _url(name: str, *, schemes: Collection[str], example: str) -> SplitResult | None:
    if not (text := variable(name)):
        return None
    try:
        url: SplitResult = urlsplit(_escaped(text))
        if "," not in url.netloc.rpartition("@")[2]:  # PostgreSQL takes a list of hosts
            _ = url.port
    except ValueError:
        raise _malformed(name, example, "its host or port can't be read") from None
    if url.scheme not in schemes:
        raise _malformed(name, example, f"it starts with none of {', '.join(schemes)}")
    return url


def _escaped(url: str) -> str:
    """So that a password can be pasted in as it is."""
    return _CREDENTIALS.sub(lambda found: found[1] + quote(found[2], safe=":%"), url)


def _malformed(name: str, example: str, fault: str) -> ImproperlyConfigured:
    """Never quotes the value, which may hold a password."""
    return ImproperlyConfigured(f"{name} must look like {example}, but {fault}.")


def whole_number(name: str, *, default: int, least: int = 1) -> int:
    text = variable(name) or str(default)
    if not (text.isdecimal() and int(text) >= least):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} up, not {text!r}")
    return int(text)
