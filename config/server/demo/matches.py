"""The sample matches. Each is played in memory and stored whole, so a running site never sees one live."""

from datetime import datetime, timedelta
from random import Random

from django.db import transaction
from django.db.models import Exists, OuterRef
from tqdm import tqdm

from accounts.models import User
from common.types import Json
from config.server.demo.players import sample_players
from config.server.demo.schedule import Size, sample_matches
from games.bots.levels import bot_for, usual_level
from games.bots.simulation import NamedBot, SimulatedMatch, play_match
from games.matches.models import Clock, Match, Move, Seat
from games.matches.play.decide import advance
from games.matches.play.finish import finish
from games.ratings.models import Result
from games.ratings.rebuild import rebuild
from games.rules.result import Reason
from games.web.profiles.counting import count_waiting

MOVE_TIME = timedelta(seconds=4)
#: The share of the weakest player's moves that are made at random. The strongest makes none.
MAX_SLIPS = 0.5


def add(size: Size) -> int:
    players = list(sample_players())
    planned = sample_matches(size)
    stored = Match.objects.only("pk").in_bulk([sample.match_id for sample in planned])
    missing = [sample for sample in planned if sample.match_id not in stored]
    for sample in tqdm(missing, unit="match", disable=None, leave=False):
        bots = [sample_bot(sample.game.name, MAX_SLIPS * n / (size.players - 1)) for n in sample.players]
        played = play_match(sample.game, sample.options, bots, Random(sample.match_id))
        ended_at = players[0].date_joined + size.age * sample.when
        store(played, match_id=sample.match_id, users=[players[n] for n in sample.players], ended_at=ended_at)
    count_waiting()  # the profiles' totals, for which there may be no worker yet
    return len(missing)


def sample_bot(game: str, slips: float) -> NamedBot:
    """Players differ in how often they slip, which gives the ratings something to find."""

    def choose(view: Json, seen: list[Json], rng: Random) -> Json:
        return bot_for(game, "random" if rng.random() < slips else usual_level(game))(view, seen, rng)

    return NamedBot("sample", choose)


def store(
    played: SimulatedMatch,
    *,
    match_id: str,
    users: list[User],
    ended_at: datetime,
    ranked: bool = True,
    parties: list[int] | None = None,
) -> Match:
    """Keep a simulated match as one between these users, and end it as any other is ended."""
    clock = Clock()
    started_at = ended_at - MOVE_TIME * len(played.moves)
    match = Match(
        id=match_id,
        game=played.game.name,
        options=played.options,
        **clock.columns,
        ranked=ranked,
        status=Match.Status.PLAYING,
        version=2,  # a table fills, and is then dealt
        start_version=2,
        seed=played.shuffle.seed.hex(),
        due_at=ended_at,
        created_at=started_at,
        started_at=started_at,
    )
    match.seated = [
        Seat(
            match=match,
            number=number,
            user=user,
            party=parties[number] if parties else None,
            ready=True,
            reserve_left=clock.reserve,
        )
        for number, user in enumerate(users)
    ]
    match.set_position(played.game.start(played.options, played.shuffle).position)
    moves = [
        advance(match, each.move, started_at + MOVE_TIME * number)[0].as_model()
        for number, each in enumerate(played.moves, start=1)
    ]
    match.revision = match.version
    with transaction.atomic():
        match.save(force_insert=True)
        Seat.objects.bulk_create(match.seated)
        Move.objects.bulk_create(moves)
        finish(match, Reason.TARGET, ended_at)
        match.save(force_update=True)
    return match


def remove() -> int:
    real = Seat.objects.filter(match=OuterRef("pk"), user__is_sample=False)
    samples = Match.objects.filter(~Exists(real), seats__user__is_sample=True)
    match_ids = list(samples.values_list("pk", flat=True).distinct())
    for match_id in tqdm(match_ids, unit="match", disable=None, leave=False):
        with transaction.atomic():
            Result.objects.filter(key=match_id).delete()
            Match.objects.filter(pk=match_id).delete()
    # No real rating depended on them, unless a sample player has also met a real one.
    if Result.objects.filter(changes__user__is_sample=True).exists():
        rebuild()
    return len(match_ids)
