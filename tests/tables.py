"""Starts and plays matches through the site's own functions, with no worker or socket."""

from datetime import timedelta
from unittest.mock import patch

from django.db.models import F
from django.utils import timezone

from games.matches.models import Heartbeats, Match, Seat
from games.matches.play import moves, site_turns
from games.matches.play.decide import Attempt
from games.matches.setup import seating
from games.web.matchmaking.models import Lapse


def fresh(match):
    return Match.objects.get(pk=match.pk)


def start_match(users, game="escoba", *, bots=(), options=None, seed=None, **table):
    host, *others = users
    if table.get("ranked"):  # as if they had sat out any wait for leaving an earlier one
        Lapse.objects.filter(user__in=users).update(wait_until=timezone.now())
    options = {"seats": len(users) + len(bots), **(options or {})}
    match = seating.open_table(host=host, game=game, options=options, bots=bots, **table)
    if seed:
        Match.objects.filter(pk=match.pk).update(seed=seed)
    for user in others:
        seating.join(match_id=match.id, user=user)
    for number, user in enumerate(users):
        seating.get_ready(match_id=match.id, user_id=user.pk, cut=f"cut{number}")
    return fresh(match)


def make_move(*, match_id, user_id, version, move):
    moves.make_alone(Attempt(match_id, version, move, user_id))


def play_site_turn(*, match_id, version):
    """Take a turn through a worker's steps, with no thread and no pause."""
    turns = site_turns.SiteTurns()
    turns.take(match_id, version)
    with patch.object(site_turns, "site_delay", return_value=0):
        turns.read_new()
    if turns.waiting_to_think:
        turns.think_next()
    turns.make_due(site_turns.make_unless_overtaken)


def play_turn(match):
    """Make one sensible move for whoever is next."""
    seat = match.seat_to_move
    if seat.played_by_site:
        play_site_turn(match_id=match.id, version=match.version)
    else:
        make_move(
            match_id=match.id, user_id=seat.user_id, version=match.version, move=moves.choose_move(match)
        )
    return fresh(match)


def expert_to_move(user):
    """An Escoba table for two, at the bot's turn."""
    match = start_match([user], bots=["casual"])
    if not match.seat_to_move.bot:
        match = play_turn(match)
    match.seats.exclude(bot="").update(bot="expert")
    return fresh(match)


def play_out(match):
    while not match.is_over:
        match = play_turn(match)
    return match


def let_time_pass(seconds, *, site_up=True):
    """Move every stored time back, which is what waiting does."""
    delta = timedelta(seconds=seconds)
    Match.objects.update(**{name: F(name) - delta for name in ("due_at", "turn_ends_at", "ends_at")})
    Seat.objects.exclude(ready_at=None).update(ready_at=F("ready_at") - delta)
    beat = timezone.now() - (timedelta() if site_up else delta)
    Heartbeats.objects.update_or_create(
        pk=1, defaults=dict.fromkeys(["web", "worker", "sweep", "credited_until"], beat)
    )
