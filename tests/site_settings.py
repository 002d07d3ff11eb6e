"""The running site's own settings, and one more name that it answers to, as `serve --host` would add."""

import os

from config.settings import *  # noqa: F403
from config.settings import ALLOWED_HOSTS

ALLOWED_HOSTS.append(os.environ["CLUB_HOST"])
