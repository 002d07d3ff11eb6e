from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games.web.matchmaking import penalties, queueing, queues

register = template.Library()


@register.inclusion_tag("matchmaking/ladders.html")
def ranked_queues(user: User | AnonymousUser) -> dict[str, Any]:
    """The lobby's way into each queue."""
    waiting = queueing.waiting_by_ladder()
    member = user if isinstance(user, User) and not user.is_guest else None
    offered = [] if member and member.is_bot else queues.on_offer()
    return {
        "ladders": [(ladder, waiting.get(ladder.name)) for ladder in offered],
        "has_account": member is not None,
        "must_wait": penalties.explain_wait(member) if member else "",
    }
