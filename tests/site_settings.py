"""The running site's own settings, with one more name to answer to, and pushes to a stand-in service."""

import os

from config.settings import *  # noqa: F403
from config.settings import ALLOWED_HOSTS

ALLOWED_HOSTS.append(os.environ["CLUB_HOST"])
PUSH_TO_LOOPBACK = True
