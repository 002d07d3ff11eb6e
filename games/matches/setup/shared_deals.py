"""A match against bots on a deal that others play too, so that their results can be compared."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from common.types import Json
from games.matches.models import Match, NoClock
from games.matches.play.changes import save_and_publish
from games.matches.play.deal import deal_if_ready
from games.matches.setup.seating import Player, new_seat, store_seats
from games.matches.timing import downtime
from games.rules.shuffle import Shuffle


@transaction.atomic(savepoint=False)
def deal_shared(
    *,
    game: str,
    options: Json,
    shuffle: Shuffle,
    players: Sequence[Player],
    hand_limit: int | None = None,
    secret_until: datetime | None = None,
) -> Match:
    """Private, untimed and dealt at once, since nobody may cut. The caller limits how many a user has."""
    clock = NoClock()
    match = Match.objects.create(
        game=game,
        options=options,
        **clock.columns,
        private=True,
        seed=shuffle.seed.hex(),
        shared_deal=True,
        hand_limit=hand_limit,
        secret_until=secret_until,
        due_at=timezone.now(),
        credited=downtime.so_far(clock),
    )
    match.seated = []
    for number, (player, cut) in enumerate(zip(players, shuffle.cuts, strict=True)):
        seat = new_seat(match, player, number)
        seat.ready, seat.cut = True, cut
    store_seats(match, match.seated)
    save_and_publish(match, deal_if_ready(match))
    return match
