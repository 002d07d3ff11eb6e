"""Matches that a higher part arranges between given parties, and that don't wait for ever for any of them."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from common.types import Json
from games.matches.models import AnyClock, Match
from games.matches.play.changes import save_and_publish
from games.matches.play.deal import deal_if_ready
from games.matches.setup.seating import Player, new_seat, store_seats
from games.matches.timing import downtime
from games.rules.catalog import GAMES


@transaction.atomic(savepoint=False)
def create_scheduled(
    *,
    game: str,
    options: Json,
    clock: AnyClock,
    parties: Mapping[int, Sequence[Player]],
    grace_seconds: int,
    by_agreement: bool = False,
    limit_seconds: int | None = None,
    going_on: int | None = None,
    ranked: bool = False,
    private: bool = False,
) -> Match:
    """A table with a side for each of `parties`, whose keys are the caller's own and stay on their seats.

    They have `grace_seconds` to come to a live one, and the time of a turn to come to a slow one.
    """
    options = {**options, "seats": sum(map(len, parties.values()))}
    due_at = timezone.now() + timedelta(seconds=grace_seconds)
    match = Match.objects.create(
        game=game,
        options=GAMES[game].options(options),
        **clock.columns,
        limit_seconds=limit_seconds,
        going_on=going_on,
        ranked=ranked,
        private=private,
        is_fixture=True,
        by_agreement=by_agreement,
        due_at=due_at,
        credited=downtime.so_far(clock),
    )
    match.seated = []
    for (party, players), numbers in zip(parties.items(), match.sides, strict=True):
        for player, number in zip(players, numbers, strict=True):
            new_seat(match, player, number, party=party)
    store_seats(match, match.seated)
    if match.is_live:
        match.due_at = due_at
    save_and_publish(match, deal_if_ready(match))
    return match
