from random import Random

import pytest

from common.refusals import Refusal
from games.ratings.models import Rating
from tests.tournaments.building import add_entrant, fresh, make_tournament
from tournaments.engine import log
from tournaments.engine.start import start

pytestmark = pytest.mark.django_db


def started(tournament, **how):
    start(tournament_id=tournament.pk, by=tournament.organiser, **how)
    field = tournament.entrants.filter(first_round=1).order_by("seed")
    assert [entrant.seed for entrant in field] == list(range(1, len(field) + 1))
    return list(map(str, field))


def test_seeds_by_hand_close_their_gaps_and_the_unseeded_follow():
    tournament = make_tournament("swiss", [])
    for name, seed in [("Ana", None), ("Luis", 40), ("Eva", 3), ("Paco", None)]:
        add_entrant(tournament, name, seed=seed)
    assert started(tournament) == ["Eva", "Luis", "Ana", "Paco"]


def test_pairs_are_seeded_by_their_mean_rating_on_the_tournaments_ladder(make_user):
    ana, luis, eva, paco = map(make_user, ["ana", "luis", "eva", "paco"])
    for user, mu in [(ana, 1900), (luis, 900), (eva, 1600), (paco, 1600)]:
        Rating.objects.create(user=user, ladder="escoba-pairs", mu=mu)
    Rating.objects.create(user=luis, ladder="escoba-2", mu=2900)
    pairs = [(ana, luis), ("Sol", "Mar"), (eva, paco)]
    tournament = make_tournament("swiss", pairs, seeding="rating", options={"seats": 4, "teams": True})
    assert started(tournament) == ["eva / paco", "Sol / Mar", "ana / luis"]


def by_lot(seeds, rng):
    tournament = make_tournament("swiss", [], seeding="lot")
    for number in range(1, 9):
        add_entrant(tournament, f"Player {number}", seed=seeds.get(number))
    return started(tournament, rng=rng)


def test_given_seeds_are_used_and_the_lot_orders_the_rest():
    one, other = (by_lot({7: 1, 3: 2, 5: 6}, Random(seed)) for seed in (1, 2))
    assert one[:3] == other[:3] == ["Player 7", "Player 3", "Player 5"]
    assert one[3:] != other[3:]


def test_a_lot_owes_nothing_to_the_order_of_entry():
    orders = [by_lot({}, Random(seed)) for seed in (1, 2)]
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1]) == [f"Player {n}" for n in range(1, 9)]


def test_whoever_misses_check_in_gives_their_place_to_the_first_who_waits_and_came():
    tournament = make_tournament("swiss", [], capacity=2, check_in_minutes=10)
    add_entrant(tournament, "Ana", checked_in=True)
    luis = add_entrant(tournament, "Luis")
    add_entrant(tournament, "Half", status="incomplete", checked_in=True)
    for name, came in [("Eva", False), ("Paco", True), ("Sol", True)]:
        add_entrant(tournament, name, status="waiting", checked_in=came)
    assert started(tournament) == ["Ana", "Paco"]
    luis.refresh_from_db()
    assert luis.status == "withdrawn"
    assert "Luis did not check in, and was left out." in map(log.wording, tournament.log.all())


def test_bots_fill_the_field_up_to_its_cap(make_user):
    pair = (make_user("ana"), make_user("luis"))
    terms = {"bot_level": "casual", "fill_to": 8, "capacity": 3, "options": {"seats": 4, "teams": True}}
    tournament = make_tournament("swiss", [pair], online=True, **terms)
    assert started(tournament) == ["ana / luis", "Bot 1 / Bot 2", "Bot 3 / Bot 4"]
    assert tournament.members.filter(bot="casual").count() == 4


def test_an_organiser_with_too_few_entrants_is_told_so_and_loses_nothing():
    tournament = make_tournament("swiss", 3, check_in_minutes=10)
    with pytest.raises(Refusal, match="needs from 2"):
        started(tournament)
    assert fresh(tournament).status == "open"
    assert tournament.entrants.filter(status="entered").count() == 3


def test_a_tournament_starts_once():
    with pytest.raises(Refusal, match="already under way"):
        started(make_tournament(started=True))
