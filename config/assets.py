"""The static files, and a fingerprint of their contents that lets browsers keep them."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urljoin

import django
from django.contrib.staticfiles import finders

_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def fingerprint(root: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for pattern in (
        "config/locale/*/*/djangojs.mo",
        "config/static/**/*",
        "accounts/static/**/*",
        "games/**/static/**/*",
        "tournaments/static/**/*",
    ):
        for file in sorted(root.glob(pattern)):
            if file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def contents() -> dict[str, bytes]:
    """Every static file by its name, with each stylesheet's imports joined into it, to be fetched as one."""
    files = dict(reversed(list(_found())))  # the first of a name wins
    return {
        name: _joined(name, files).encode() if name.endswith(".css") else file.read_bytes()
        for name, file in files.items()
    }


def _found() -> Iterator[tuple[str, Path]]:
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            yield Path(name).as_posix(), Path(storage.path(name))


def _joined(sheet: str, files: dict[str, Path]) -> str:
    """A relative `url()` is not rewritten, so a sheet that has one must be imported from its own folder."""
    text = files[sheet].read_text(encoding="utf-8")
    return _IMPORT.sub(lambda found: _joined(urljoin(sheet, found[1]), files), text)
