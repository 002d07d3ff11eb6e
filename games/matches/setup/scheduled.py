"""Matches that a higher part arranges between given parties, and that don't wait for ever for any of them."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from common.types import Json
from games.matches.models import Clock, Match, Seat
from games.matches.play.changes import save_and_publish
from games.matches.play.finish import call_off
from games.matches.setup.seating import Player, deal_if_ready, take_seat
from games.rules.catalog import GAMES
from games.rules.game import Event


@transaction.atomic
def create_scheduled(
    *,
    game: str,
    options: Json,
    clock: Clock,
    parties: Mapping[int, Sequence[Player]],
    grace_seconds: int,
    limit_seconds: int | None = None,
    ranked: bool = False,
    private: bool = False,
) -> Match:
    """A table with a side for each of `parties`, whose keys are the caller's own and stay on their seats."""
    options = {**options, "seats": sum(map(len, parties.values()))}
    due_at = timezone.now() + timedelta(seconds=grace_seconds)
    match = Match.objects.create(
        game=game,
        options=GAMES[game].options(options),
        turn_seconds=clock.turn,
        reserve_seconds=clock.reserve,
        limit_seconds=limit_seconds,
        ranked=ranked,
        private=private,
        is_fixture=True,
        due_at=due_at,
    )
    for (party, players), numbers in zip(parties.items(), match.sides, strict=True):
        for player, number in zip(players, numbers, strict=True):
            take_seat(match, player, number, party=party)
    match.due_at = due_at
    save_and_publish(match, deal_if_ready(match))
    return match


def go_on_without(match: Match, missing: Sequence[Seat], how: Seat.Left, now: datetime) -> Sequence[Event]:
    """Drop these seats' parties from a locked fixture before its deal. The caller then saves it.

    With fewer than two parties left it is a walkover: the match is aborted, with `missing` as its leavers.
    """
    gone = {seat.party for seat in missing}
    staying = sorted((seat for seat in match.seated if seat.party not in gone), key=lambda seat: seat.number)
    if len({seat.party for seat in staying}) < 2:
        for seat in missing:
            seat.leave(how, now)
        call_off(match, Match.Cause.WALKOVER, missing)
        return ()

    match.seats.filter(party__in=gone).delete()
    for number, seat in enumerate(staying):
        seat.number = number
        seat.save(update_fields=["number"])
    match.seated = staying
    match.options = {**match.options, "seats": len(staying)}
    match.version += 1
    return deal_if_ready(match)
