"""The real settings, kept away from the user's data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["TAPETE_DATA_DIR"] = tempfile.mkdtemp(prefix="tapete-tests-")
atexit.register(shutil.rmtree, os.environ["TAPETE_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES

SECRET_KEY_IS_MISSING = False  # the one made for this run will do
PASSWORD_HASHERS = ["tests.hashers.QuickHasher"]
# Tests that run side by side keep their rate limits apart. The running sites use the real setting.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads wait for each other's locks as they do on the site.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
