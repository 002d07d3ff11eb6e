"""Tournaments on a real site, with nobody to help them along."""

from games.matches.models import Match
from tests.conftest import redis_slot
from tests.running_site import REDIS_URL, Site, wait_until
from tests.tournaments.building import fresh, make_tournament
from tournaments.models import Table, Tournament


def test_tournaments_of_bots_reach_the_podium_though_the_worker_is_killed(tmp_path, django_db_blocker):
    with Site(tmp_path, slot=redis_slot(1)) as site, site.watched(django_db_blocker):
        terms = {"online": True, "break_seconds": 0}
        swiss = make_tournament(
            "swiss", 16, options={"target": 1}, format_options={"rounds": 3}, rated=True, **terms
        )
        knockout = make_tournament("knockout", 7, game="mentiroso", options={"seats": 4}, **terms)
        knockout.members.update(bot="casual")  # random ones take hundreds of moves over a hand
        Tournament.objects.update(due_at=swiss.starts_at)

        wait_until(lambda: Match.objects.filter(status="finished").count() >= 4, seconds=120)
        site.stop("worker" if REDIS_URL else "serve")
        assert fresh(swiss).status == "running"
        site.start()
        wait_until(lambda: not Tournament.objects.exclude(status="finished").exists(), seconds=300)

        for tournament in (swiss, knockout):
            assert tournament.entrants.filter(final_place=1).exists()
            assert not tournament.entrants.filter(final_place=None).exists()
        assert Table.objects.filter(round__tournament=swiss).count() == 3 * 8
        assert Table.objects.filter(match__result__reason="target").count() == Table.objects.count()
        assert Match.objects.count() == Table.objects.count()
        site.run("audit")
