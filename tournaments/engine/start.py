"""Fixes the field: who is in it, and with what seed. A league gets its whole calendar too."""

from collections.abc import Sequence
from itertools import count, groupby
from operator import attrgetter
from random import Random
from statistics import fmean

from accounts.models import User
from common import rows
from common.refusals import Refusal
from games.matches.rule_errors import refusing_as
from games.ratings.house import bot_skill
from games.ratings.maths import NEWCOMER
from games.ratings.models import Rating
from tournaments.engine import log
from tournaments.engine.league.calendar import check_size
from tournaments.engine.listing import check_may_list
from tournaments.engine.rounds import draw_calendar, store_lines
from tournaments.engine.snapshot import snapshot_of
from tournaments.engine.stages import Status, acting, wake
from tournaments.formats import catalog
from tournaments.formats.lines import laid_out
from tournaments.models import Entrant, Member, Tournament


def start(*, tournament_id: str, by: User | None = None, rng: Random | None = None) -> None:
    """With too few entrants an organiser is refused, while the site itself cancels the tournament."""
    # An organiser with a list of names has no need to publish first.
    stages = (Status.DRAFT, Status.OPEN) if by else (Status.OPEN,)
    with acting(tournament_id, by, *stages) as tournament:
        if tournament.status == Status.DRAFT:
            check_may_list(tournament)
        field, missing = _who_came(tournament)
        filled = min(tournament.fill_to, tournament.capacity) if tournament.bot_level else 0
        size = max(len(field), filled if tournament.online else 0)
        try:
            with refusing_as("bad_field"):
                catalog.check(tournament.plan, size)
            if tournament.over_weeks:
                check_size(size)
        except Refusal:
            if by:
                raise
            tournament.status, tournament.due_at = Status.CANCELLED, None
            log.record(tournament, None, "too_few", count=size)
            return

        for entrant in missing:
            entrant.status, entrant.seed = Entrant.Status.WITHDRAWN, None
            log.record(tournament, None, "not_checked_in", entrant=entrant.pk)
        field += _add_bots(tournament, size - len(field))
        for seed, entrant in enumerate(in_seed_order(tournament, field, rng or Random()), start=1):
            entrant.status, entrant.seed, entrant.first_round = Entrant.Status.ENTERED, seed, 1
        rows.update([*field, *missing], "status", "seed", "first_round")
        if tournament.plan.clubs_apart:
            store_lines(seeded := snapshot_of(tournament), laid_out(seeded))
        if tournament.over_weeks:
            draw_calendar(tournament)
        tournament.status = Status.RUNNING
        wake(tournament)
        log.record(tournament, by, "started", count=size)


def _who_came(tournament: Tournament) -> tuple[list[Entrant], list[Entrant]]:
    """The field, with the waiting list in any free places, and those who lose theirs at check-in."""
    in_order = tournament.entrants.order_by("entered_at", "id")
    entered = list(in_order.filter(status=Entrant.Status.ENTERED))
    waiting = list(in_order.filter(status=Entrant.Status.WAITING))
    people = set(tournament.members.filter(bot="").values_list("entrant_id", flat=True))

    def came(entrant: Entrant) -> bool:
        return entrant.checked_in or not tournament.check_in_minutes or entrant.pk not in people

    field = list(filter(came, entered))
    field += list(filter(came, waiting))[: max(tournament.capacity - len(field), 0)]
    return field, [entrant for entrant in entered if not came(entrant)]


def _add_bots(tournament: Tournament, how_many: int) -> list[Entrant]:
    entrants = Entrant.objects.bulk_create(Entrant(tournament=tournament) for _ in range(how_many))
    taken = set(tournament.members.values_list("name", flat=True))
    names = (name for number in count(1) if (name := f"Bot {number}") not in taken)
    Member.objects.bulk_create(
        Member(tournament=tournament, entrant=entrant, bot=tournament.bot_level, name=next(names))
        for entrant in entrants
        for _ in range(tournament.entrant_size)
    )
    return entrants


def in_seed_order(tournament: Tournament, field: Sequence[Entrant], rng: Random) -> list[Entrant]:
    """Those whom the organiser gave no number follow the rest, by lot or in the order of `field`."""
    if tournament.seeding == Tournament.Seeding.LOT:
        field = rng.sample(field, len(field))
    if tournament.seeding != Tournament.Seeding.RATING:
        return sorted(field, key=lambda entrant: (entrant.seed is None, entrant.seed))
    strengths = _strengths(tournament)
    # Where nobody has a rating, as in a list from a bar, the list's own seeds decide.
    return sorted(
        field, key=lambda each: (-strengths.get(each.pk, NEWCOMER.mu), each.seed is None, each.seed)
    )


def _strengths(tournament: Tournament) -> dict[int, float]:
    """Each entrant's mean rating, on the ladder that the tournament's matches belong to."""
    ladder = tournament.rules.ladder(tournament.options)
    ratings = Rating.objects.filter(ladder=ladder, user__entries__tournament=tournament)
    rated = dict(ratings.values_list("user_id", "mu"))

    def rating(member: Member) -> float:
        if member.bot:
            return bot_skill(ladder, member.bot).mu
        return rated.get(member.user_id or 0, NEWCOMER.mu)

    members = groupby(tournament.members.order_by("entrant_id"), attrgetter("entrant_id"))
    return {entrant_id: fmean(map(rating, each)) for entrant_id, each in members}
