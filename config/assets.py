"""Static files are served compressed, under a fingerprint of their contents that lets browsers keep them."""

import hashlib
import shutil
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock


def fingerprint(root: Path) -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for pattern in (
        "config/static/**/*",
        "accounts/static/**/*",
        "games/**/static/**/*",
        "tournaments/static/**/*",
    ):
        for file in sorted(root.glob(pattern)):
            if file.is_file():
                digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def collect() -> None:
    """Fill this version's static folder, unless that has been done."""
    folder = Path(settings.STATIC_ROOT)
    done = folder.with_suffix(".done")
    with FileLock(settings.DATA_DIR / "static.lock", mode=0o600):
        if not done.exists():
            shutil.rmtree(folder.parent, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            done.touch()
