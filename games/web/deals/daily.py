"""The daily deal: one hand a day, the same for everybody, and one try at it."""

from datetime import date, timedelta

from django.utils import timezone

from accounts.models import User
from accounts.models.users import one_at_a_time
from common.background import claim, enqueue
from common.process_pool import think
from common.types import Json
from games.bots.levels import levels_of
from games.bots.simulation import score_first_hand
from games.matches.models import Match
from games.matches.play.leaving import resign
from games.matches.setup.shared_deals import deal_shared
from games.rules.catalog import GAMES, optional_part
from games.rules.result import Reason
from games.web.deals.models import DailyDeal, DailyTry

SECONDS_FOR_THE_EXPERT = 120


def today() -> date:
    """The site's day, wherever the player is."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def deal_of(day: date) -> DailyDeal:
    """Unsaved until somebody plays it."""
    return DailyDeal.objects.filter(day=day).first() or DailyDeal(day=day, **_terms())


def _terms() -> Json:
    """Those of the first game that has any. Its second-best bot leaves room to do as well as its best."""
    offers = ((name, optional_part(f"games.rules.{name}.daily", "OPTIONS")) for name in GAMES)
    game, options = next(offer for offer in offers if offer[1])
    *_weaker, opponent, _best = levels_of(game)
    return {"game": game, "options": GAMES[game].options(options), "bot": opponent}


def try_of(user_id: int | None, day: date) -> DailyTry | None:
    tries = DailyTry.objects.filter(user=user_id, deal=day) if user_id else DailyTry.objects.none()
    return tries.select_related("match").first()


def start(user: User) -> Match:
    """The user's match of today, which is dealt the first time that they ask."""
    deal, _ = DailyDeal.objects.get_or_create(day=today(), defaults=_terms())
    with one_at_a_time(user):
        if begun := try_of(user.pk, deal.day):
            return begun.match
        # Or one for each day that they wandered off would pile up among their tables.
        left_open = DailyTry.objects.filter(user=user, match__finished_at=None)
        for match in Match.objects.filter(pk__in=left_open.values("match")).select_for_update():
            if not match.is_over:
                resign(match_id=match.pk, user_id=user.pk)
        match = deal_shared(
            game=deal.game,
            options=deal.options,
            shuffle=deal.shuffle,
            players=[user, deal.bot],
            hand_limit=1,
            secret_until=deal.closes_at,
        )
        DailyTry.objects.create(deal=deal, user=user, match=match)
    ask_expert(deal)
    return match


def store_score(match: Match) -> None:
    """Of a try that has just ended. One that was given up or called off has none."""
    assert match.result
    if match.result["reason"] in (Reason.TARGET, Reason.TIME_LIMIT):
        points, conceded = match.result["scores"]
        DailyTry.objects.filter(match=match).update(
            points=points, conceded=conceded, late=not match.is_secret
        )


def streak(user_id: int | None, day: date) -> int:
    """The days in a row that they played out, up to this one or, until that is settled, the one before."""
    if user_id is None:
        return 0
    ended = DailyTry.objects.filter(user=user_id, deal__lte=day, match__finished_at__isnull=False)
    points = dict(ended.values_list("deal", "points"))
    last, days = day if day in points else day - timedelta(days=1), 0
    while points.get(last - timedelta(days=days)) is not None:
        days += 1
    return days


def ask_expert(deal: DailyDeal) -> None:
    """Each try and each look at the results asks until there is an answer, so a lost task is made up for."""
    if deal.expert_points is None:
        enqueue("games.web.deals.tasks.play_as_expert", deal.day.isoformat())


def play_as_expert(day: date) -> None:
    """The best bot takes the player's seat, and sees no more than they do."""
    with claim(f"daily-expert:{day}", seconds=SECONDS_FOR_THE_EXPERT) as claimed:
        waiting = DailyDeal.objects.filter(day=day, expert_points=None)
        if claimed and (deal := waiting.first()):
            *_weaker, best = levels_of(deal.game)
            terms = deal.game, deal.options, deal.shuffle, (best, deal.bot)
            points, conceded = think(
                score_first_hand, *terms, background=True, seconds=SECONDS_FOR_THE_EXPERT
            )
            waiting.update(expert_points=points, expert_conceded=conceded)
