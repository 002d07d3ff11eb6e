import json
import random
from io import BytesIO
from zipfile import ZipFile

import pytest

from accounts.personal_data import delete_account, export
from common.refusals import Refusal
from tests.tournaments.seasons.building import add_event, make_season, member, merge, standings
from tournaments.engine import corrections, results
from tournaments.models import Member, Table
from tournaments.roster import audit, merging
from tournaments.roster.likeness import Lookalikes, likely_doubles
from tournaments.roster.people import Join, Person, roster_of, spelling_of

pytestmark = pytest.mark.django_db


def whose(season):
    return {"season_id": season.pk, "by": season.organiser}


def groups(season):
    return {frozenset(entry.member for entry in each.entries.values()) for each in roster_of(season).people}


def test_an_account_is_one_person_with_any_partner_and_with_its_name_typed(make_user):
    ana = make_user("ana.gil")
    season = make_season([(ana, "Eva"), ("Luis", "Paz")], [("Luis", "Eva"), ("Paz", "Ana Gil")])
    assert (2, "Ana Gil", 18) in standings(season)
    merging.part(**whose(season), join=Join(f"@{ana.pk}", "ana gil"))
    assert {(str(name), points) for _, name, points in standings(season)} >= {
        ("ana.gil", 10),
        ("Ana Gil (2)", 8),
    }


def test_a_claimed_place_keeps_its_person_until_the_account_is_deleted(make_user):
    user = make_user("lolita")
    season = make_season(["Dolores", "Eva"], ["Dolores", "Eva"], [user, "Eva"], ["Lola", "Eva"])
    Member.objects.filter(pk=member(season, "Dolores", 1)).update(user=user, name="", claimed_name="Dolores")
    merge(season, "Lola", "Dolores")
    assert standings(season) == [(1, "Dolores", 40), (2, "Eva", 32)]
    [exported] = json.loads(ZipFile(BytesIO(export(user))).read("season_results.json"))
    assert (sorted(exported["names"]), exported["points"]) == (["Dolores", "Lola", "lolita"], 40)
    season.private = True
    season.save()
    assert json.loads(ZipFile(BytesIO(export(user))).read("season_results.json"))[0].keys() == {"names"}

    delete_account(user)
    assert not user.entries.exclude(claimed_name="")
    assert [(each.user, len(each.entries)) for each in roster_of(season).people if each.name != "Eva"] == [
        (user, 2),
        (None, 2),
    ]


def test_spellings_that_were_merged_into_a_deleted_account_stay_together(make_user):
    user = make_user("lolita")
    season = make_season(["Dolores", "Eva"], [user, "Eva"], ["Lola", "Eva"])
    for name in ("Dolores", "Lola"):
        merging.merge(**whose(season), member_id=member(season, name), into=user.entries.get().pk)
    delete_account(user)
    assert standings(season)[1] == (2, "Dolores", 20)
    assert not [link for link in season.links.all() if "@" in link.key + link.other]


def test_two_of_one_name_are_told_apart():
    season = make_season([("María", "Eva"), ("María", "Paz")], ["Luis", "María"])
    assert {("María", 18), ("María (2)", 8)} <= {row[1:] for row in standings(season)}
    later, second = member(season, "María", 2), member(season, "María", 1)
    merging.set_apart(**whose(season), member_id=later)
    merging.merge(**whose(season), member_id=later, into=second)
    assert {("María", 10), ("María (2)", 16)} <= {row[1:] for row in standings(season)}


def test_two_who_met_and_two_accounts_are_not_merged(make_user):
    one, other = make_user(), make_user()
    season = make_season([one, "Ana", "Eva"], [other, "Paz"])
    with pytest.raises(Refusal, match="both in one event"):
        merge(season, "Ana", "Eva")
    with pytest.raises(Refusal, match="two accounts"):
        merging.merge(**whose(season), member_id=one.entries.get().pk, into=other.entries.get().pk)
    assert not season.links.exists()


def test_merged_names_that_later_meet_lose_no_points():
    season = make_season(["Pepe", "Eva"], ["José", "Eva"])
    merge(season, "Pepe", "José")
    add_event(season, ["José", "Pepe"])
    assert sum(points for _, _, points in standings(season)) == 3 * 18


@pytest.mark.parametrize(
    ("typed", "alike"),
    [
        ("Jose Peres", True),
        ("Jsoe Pérez", True),
        ("Pérez, José", True),
        ("J. Pérez", True),
        ("José Pérez Gil", True),
        ("JoséPérez", True),
        ("José", True),
        ("José Gómez", False),
        ("Ana Pérez", True),
        ("Eva Pérez", False),
        ("Ada", False),
        ("Pareja 2", False),
        ("Pareja 1", False),
    ],
)
def test_which_names_look_alike(typed, alike):
    index = Lookalikes(Person(name, name, names={name: name}) for name in ("José Pérez", "Ana", "Pareja 12"))
    assert bool(index.of(spelling_of(typed))) == alike


def test_a_likely_double_is_offered_until_it_is_settled():
    season = make_season(["Mario Gil", "Ana Ruiz", "Ana Ruíz Paz"], ["María Gil", "Eva"])
    assert [tuple(map(str, pair)) for pair in likely_doubles(roster_of(season))] == [
        ("María Gil", "Mario Gil")
    ]
    merging.keep_apart(
        **whose(season), member_id=member(season, "María Gil"), other_id=member(season, "Mario Gil")
    )
    assert not list(likely_doubles(roster_of(season)))


@pytest.mark.parametrize("seed", range(3))
def test_merges_parts_and_corrections_at_random(seed, make_user):
    """A merge joins just its two people, parting it restores the roster, and no point is lost or made."""
    rng = random.Random(seed)
    pool = [make_user("ana"), make_user(), "Ana", "ANA", "Eva", "eva", "Paz", "Luis", "Sol", "Mar", "Pío"]
    season = make_season(*(rng.sample(pool, 3) for _ in range(5)))
    members, merged = list(Member.objects.values_list("pk", flat=True)), 0
    for _ in range(40):
        before, roster = groups(season), roster_of(season)
        one, other = map(roster.person_of, pair := rng.sample(members, 2))
        joins = [join for each in roster.people for join in each.joins]
        match rng.choice(["merge", "merge", "merge", "part", "set_apart", "correct"]):
            case "merge" if one.could_be(other):
                both = {group for group in before if group.intersection(pair)}
                try:
                    merging.merge(**whose(season), member_id=pair[0], into=pair[1])
                except Refusal:
                    assert groups(season) == before
                    continue
                merged += 1
                assert groups(season) == before - both | {frozenset.union(*both)}
                if rng.random() < 0.5:
                    merging.part(**whose(season), join=Join(one.key, other.key))
                    assert groups(season) == before
            case "part" if joins:
                merging.part(**whose(season), join=rng.choice(joins))
            case "set_apart" if not one.entry_of(pair[0]).user:
                merging.set_apart(**whose(season), member_id=pair[0])
                assert {pair[0]} in groups(season)
            case "correct":
                table = rng.choice(Table.objects.order_by("pk"))
                outcome = results.Outcome([3 - place.place for place in table.places.all()])
                corrections.correct(table_id=table.pk, by=season.organiser, outcome=outcome)
                assert groups(season) == before
        worth = {
            pk: (10, 8, 6)[place - 1]
            for pk, place in Member.objects.values_list("pk", "entrant__final_place")
        }
        expected = sorted((sum(map(worth.get, group)) for group in groups(season)), reverse=True)
        assert [points for _, _, points in standings(season)] == expected
        assert sum(expected) == 5 * 24
    assert merged > 3
    assert audit.problem_with(season) is None
