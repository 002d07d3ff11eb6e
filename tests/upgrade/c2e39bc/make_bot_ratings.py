"""Made bot-ratings.json. It runs only in a checkout of the release that this folder is named for:

TAPETE_DATA_DIR=$(mktemp -d) scripts/in-venv dev python - FOLDER < make_bot_ratings.py
"""

# ruff: noqa: E402  (Django must be set up before its models are imported)
# isort: skip_file

import os
import sys
from datetime import UTC, datetime
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.core.management import call_command

from accounts.models import User
from tests.games.ratings.results import play

call_command("migrate", verbosity=0)
ana, luis = (User.objects.create_user(name, pk=pk) for pk, name in enumerate(["ana", "luis"], 1))
matches = [
    ("escoba-2", ana, "expert"),
    ("escoba-2", ana, "random"),  # from too far above it to gain
    ("escoba-2", luis, ana),
    ("escoba-multi", "strong", ana, "casual", luis),
    ("escoba-pairs", (ana, "strong"), (luis, "expert")),
    ("mentiroso", luis, "expert", "strong"),
]
for day, (ladder, *order) in enumerate(matches, 1):
    play(*order, ladder=ladder, at=datetime(2026, 1, day, tzinfo=UTC))
call_command("dumpdata", "ratings", output=Path(sys.argv[1], "bot-ratings.json"))
