"""What the settings read from outside: variables, the data folder and the secret key in it."""

import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

env = environ.Env()


def data_dir() -> Path:
    folder = Path(env.str("TAPETE_DATA_DIR", "") or platformdirs.user_data_dir("tapete", appauthor=False))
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
    """Made once and then kept. The lock lets processes that start together agree on it."""
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock", mode=0o600):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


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
    config: dict[str, Any] = env.db_url("DATABASE_URL")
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
    """Without a mail server, mail is printed where the operator can read it."""
    example = "smtp+tls://user:password@host:587"
    url = _url("EMAIL_URL", schemes=env.EMAIL_SCHEMES, example=example)
    if url and url.scheme.startswith("smtp") and not url.hostname:
        raise _malformed("EMAIL_URL", example, "it names no host")
    config: dict[str, Any] = env.email_url_config(env.str("EMAIL_URL") if url else "consolemail://")
    return config


def time_zone() -> str:
    name: str = env.str("TAPETE_TIME_ZONE", "") or "Europe/Madrid"
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"TAPETE_TIME_ZONE must be a zone such as Atlantic/Canary, not {name!r}"
        ) from None
    return name


def choice(variable: str, default: str, *others: str) -> str:
    text: str = env.str(variable, "") or default
    if text not in (default, *others):
        raise ImproperlyConfigured(f"{variable} must be {' or '.join((default, *others))}, not {text!r}")
    return text


def seconds(variable: str, *, default: float, most: float) -> float:
    text = env.str(variable, "") or str(default)
    try:
        if 0 <= float(text) <= most:
            return float(text)
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{variable} must be a number of seconds from 0 to {most:g}, not {text!r}")


def _url(variable: str, *, schemes: Collection[str], example: str) -> SplitResult | None:
    if not (text := env.str(variable, "")):
        return None
    try:
        url: SplitResult = urlsplit(text)
        if "," not in url.netloc.rpartition("@")[2]:  # PostgreSQL takes a list of hosts
            _ = url.port
    except ValueError:
        hint = "its host or port can't be read. In a password, write / as %2F, # as %23 and ? as %3F"
        raise _malformed(variable, example, hint) from None
    if url.scheme not in schemes:
        raise _malformed(variable, example, f"it starts with none of {', '.join(schemes)}")
    return url


def _malformed(variable: str, example: str, fault: str) -> ImproperlyConfigured:
    """Never quotes the value, which may hold a password."""
    return ImproperlyConfigured(f"{variable} must look like {example}, but {fault}.")


def whole_number(variable: str, *, default: int, least: int = 1) -> int:
    text = env.str(variable, "") or str(default)
    if not (text.isdecimal() and int(text) >= least):
        raise ImproperlyConfigured(f"{variable} must be a whole number from {least} up, not {text!r}")
    return int(text)
