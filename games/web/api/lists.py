"""The routes from which a program learns what waits for it."""

from datetime import datetime

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_noop
from ninja import Router

from accounts.callers import user_of
from accounts.notifications.wording import listing
from common.types import Json
from games.matches.output import turns
from games.web.api.auth import USERS
from games.web.api.schemas.lists import Matches, Notifications
from games.web.api.schemas.requests import Refused, Turn

router = Router(auth=USERS)


@router.get(
    "/matches",
    response={200: Matches, frozenset({400, 401, 429}): Refused},
    description=gettext_noop("Your unfinished matches, with the soonest deadline first."),
)
def matches(request: HttpRequest, turn: Turn = None) -> Json:
    user_id = user_of(request).pk
    columns = ("id", "game", "status", "version", "pace", "ranked", "runs_out_at")
    mine = {row["id"]: row for row in turns.waiting_for(user_id).values(*columns)}
    rows = mine.values() if turn else turns.unfinished(user_id).values(*columns)
    return {
        "matches": [
            {**row, "my_turn": row["id"] in mine, "time_left": _seconds_until(row["runs_out_at"])}
            for row in rows
        ]
    }


@router.get(
    "/notifications",
    response={200: Notifications, frozenset({401, 429}): Refused},
    description=gettext_noop("Your inbox, newest first. Asking for it marks nothing as read."),
)
def notifications(request: HttpRequest) -> Json:
    return {"notifications": listing(user_of(request).pk)}


def _seconds_until(moment: datetime | None) -> float | None:
    return round(max((moment - timezone.now()).total_seconds(), 0), 1) if moment else None
