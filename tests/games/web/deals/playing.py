"""Plays daily deals with no server."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from games.matches.models import Match
from games.web.deals import daily
from games.web.deals.models import DailyDeal, DailyTry
from tests.tables import fresh, make_move, play_turn


def fix_deal(number, *, bot="casual"):
    """Today's deal from a known seed. The casual bot needs no other process."""
    deal = daily.deal_of(daily.today())
    deal.seed, deal.bot = f"{number:02x}" * 32, bot
    deal.save()
    return deal


def play_first_legal(match):
    while not match.is_over:
        if match.is_sites_turn:
            match = play_turn(match)
            continue
        move = match.position.view(0)["legal"][0]
        make_move(match_id=match.id, user_id=match.seated[0].user_id, version=match.version, move=move)
        match = fresh(match)
    return match


def scored(user, points, conceded):
    """A try at today's deal that ended so, without the play."""
    match = daily.start(user)
    result = {"reason": "target", "scores": [points, conceded], "places": [1, 2], "left": []}
    Match.objects.filter(pk=match.pk).update(
        status="finished", result=result, due_at=None, finished_at=timezone.now()
    )
    daily.store_score(fresh(match))
    return DailyTry.objects.get(match=match)


def end_the_day():
    """Move every deal a day back, which is what midnight does."""
    for deal in DailyDeal.objects.order_by("day"):
        was, deal.day = deal.day, deal.day - timedelta(days=1)
        deal.save()
        DailyTry.objects.filter(deal=was).update(deal=deal)
        DailyDeal.objects.filter(day=was).delete()
    Match.objects.update(secret_until=F("secret_until") - timedelta(days=1, hours=1))
