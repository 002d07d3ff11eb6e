"""The running site's own settings, with one more name to answer to, and pushes to a stand-in service."""

import os

from accounts.notifications.delivery.apps import DeliveryConfig
from config.server.backups.apps import BackupsConfig
from config.settings import *  # noqa: F403
from config.settings import ALLOWED_HOSTS
from games.web.replay.apps import ReplayConfig

ALLOWED_HOSTS.append(os.environ["CLUB_HOST"])
PUSH_TO_LOOPBACK = True
# A backup would only take the CPU from other tests.
BackupsConfig.periodic_tasks = dict.fromkeys(
    BackupsConfig.periodic_tasks, float(os.environ.get("SECONDS_TO_BACKUP", 24 * 60 * 60))
)
if os.environ.get("TAPETE_PUZZLES") == "0":  # or it would review the tests' matches as they are cleared away
    ReplayConfig.periodic_tasks["games.web.replay.tasks.review_unasked"] = 24 * 60 * 60
if os.environ.get("EMAIL_URL"):  # a test of what the site sends, which would wait 15 seconds for each round
    DeliveryConfig.periodic_tasks = dict.fromkeys(DeliveryConfig.periodic_tasks, 0.5)
