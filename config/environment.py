"""What the settings read from outside: variables, the data folder and the secret key in it."""

import secrets
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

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
    return folder


def secret_key(folder: Path) -> str:
    """Made once and then kept. The lock lets processes that start together agree on it."""
    file = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        file.touch(mode=0o600)
        if not file.read_text().strip():
            file.write_text(secrets.token_urlsafe(50))
        return file.read_text().strip()


def public_url() -> SplitResult | None:
    text: str = env.str("TAPETE_URL", "")
    if not text:
        return None
    url = urlsplit(text)
    if url.scheme not in ("http", "https") or not url.hostname or url.path.strip("/"):
        raise ImproperlyConfigured(f"TAPETE_URL must look like https://cards.example.org, not {text!r}")
    return url


def seconds(variable: str, *, default: float, most: float) -> float:
    text = env.str(variable, "") or str(default)
    try:
        if 0 <= float(text) <= most:
            return float(text)
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{variable} must be a number of seconds from 0 to {most:g}, not {text!r}")
