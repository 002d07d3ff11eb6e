"""A season under way: two evenings with real cards, the demo's other tournaments, and a league."""

from datetime import datetime, timedelta
from random import Random

from django.utils import timezone

from accounts.models import User
from config.server.demo import tournaments
from config.server.demo.players import sample_players
from config.server.demo.schedule import Size
from tournaments.desk import announcements
from tournaments.engine import results, rounds, start
from tournaments.engine.changes import changing
from tournaments.engine.league import calendar, reports
from tournaments.engine.stages import Status, undecided
from tournaments.formats.snapshot import Format
from tournaments.models import Announcement, Season, Table, Tournament

SEASON_ID, LEAGUE_ID = "demo-season", "demo-league"
#: How many weeks ago each was.
EVENINGS = {"demo-evening-1": 5, "demo-evening-2": 2}
LEAGUE_FIELD = 6
MATCHDAYS_PLAYED = 3
VENUE = "Bar La Sota"


def add(size: Size) -> int:
    """The league's announcement comes last, and so says that all is done."""
    if Announcement.objects.filter(tournament=LEAGUE_ID).exists():
        return 0
    players = list(sample_players())
    season, _made = Season.objects.get_or_create(
        id=SEASON_ID, defaults={"name": "Temporada del Tapete (demo)", "organiser": players[0]}
    )
    for others in Tournament.objects.filter(pk__in=[tournaments.FINISHED_ID, tournaments.OPEN_ID]):
        with changing(others.pk) as tournament:
            tournament.season = season
    for number, (evening_id, weeks) in enumerate(EVENINGS.items(), start=1):
        _add_evening(
            [players[0], *Random(evening_id).sample(players[1:], min(len(players), tournaments.FIELD) - 1)],
            id=evening_id,
            name=f"Noche de cartas {number} (demo)",
            season=season,
            starts_at=_evening(ago=timedelta(weeks=weeks)),
        )
    _add_league(players[:LEAGUE_FIELD], season)
    return 1


def _evening(*, ago: timedelta) -> datetime:
    return timezone.localtime().replace(hour=20, minute=0, second=0, microsecond=0) - ago


def _started(players: list[User], **terms: object) -> Tournament:
    tournament = Tournament.objects.filter(pk=terms["id"]).first() or tournaments.create(
        players, online=False, venue=VENUE, **terms
    )
    if tournament.status == Status.OPEN:
        start.start(tournament_id=tournament.pk, by=tournament.organiser, rng=Random(tournament.pk))
    return tournament


def _add_evening(players: list[User], **terms: object) -> None:
    evening = _started(players, format=Format.SWISS, format_options={"rounds": tournaments.ROUNDS}, **terms)
    while Tournament.objects.filter(pk=evening.pk, status=Status.RUNNING).exists():
        for table in undecided(evening):
            results.enter(table_id=table.pk, by=evening.organiser, outcome=_outcome(table))
        rounds.draw_next(tournament_id=evening.pk, by=evening.organiser)
    with changing(evening.pk) as ended:
        ended.finished_at = ended.starts_at + tournaments.ROUND_TIME * tournaments.ROUNDS


def _add_league(players: list[User], season: Season) -> None:
    """Its first matchdays are played, but for one table that is postponed."""
    league = _started(
        players,
        id=LEAGUE_ID,
        name="Liga del Tapete (demo)",
        season=season,
        over_weeks=True,
        format=Format.ROUND_ROBIN,
        format_options={"legs": 2, "play_off": 4},
        starts_at=_evening(ago=timedelta(weeks=MATCHDAYS_PLAYED, days=2)),
        fee="5 €",
        prizes="Un jamón y una baraja nueva",
    )
    postponed = Table.objects.get(round__tournament=league, round__number=MATCHDAYS_PLAYED, number=1)
    calendar.postpone(postponed.pk, league.organiser, _evening(ago=-timedelta(days=10)))
    for table in undecided(league).filter(round__number__lte=MATCHDAYS_PLAYED).exclude(pk=postponed.pk):
        for place in table.places.all():
            reports.report(table_id=table.pk, entrant_id=place.entrant_id, outcome=_outcome(table))
    text = f"Los cuatro primeros jugarán la fase final en el {VENUE}. ¡Habrá cena!"
    announcements.post(tournament_id=LEAGUE_ID, by=league.organiser, text=text)


def _outcome(table: Table) -> results.Outcome:
    rng = Random(f"{table.round.tournament_id} {table}")
    winner, loser = rng.randint(21, 24), rng.randint(8, 20)
    return rng.choice([results.Outcome((1, 2), (winner, loser)), results.Outcome((2, 1), (loser, winner))])


def remove() -> int:
    tournaments.remove_these([*EVENINGS, LEAGUE_ID])
    return int(bool(Season.objects.filter(pk=SEASON_ID).delete()[0]))
