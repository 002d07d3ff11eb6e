import pytest
from django.db.models import F

from games.ratings.audit import problems, stored_sides
from games.ratings.models import RatingChange, Result
from games.ratings.update_ratings import Player, Side, rate

pytestmark = pytest.mark.django_db


def in_order(*users):
    return [
        Side(players=(Player(seat=seat, user_id=user.pk),), place=seat + 1) for seat, user in enumerate(users)
    ]


def test_a_result_moves_one_ladder_once(ana, luis):
    for _ in range(2):
        rate(key="a", ladder="escoba", sides=in_order(ana, luis))
    rate(key="b", ladder="mentiroso", sides=in_order(luis, ana))
    assert {rating.ladder: (rating.shown, rating.matches) for rating in ana.ratings.all()} == {
        "escoba": (1530, 1),
        "mentiroso": (1470, 1),
    }
    change = RatingChange.objects.get(result__key="a", seat=1)
    assert (change.user, change.shown_before, change.shown_after) == (luis, 1500, 1470)


def test_the_sides_are_stored_whole_and_a_bot_keeps_its_rating(ana, luis):
    sides = [
        Side(players=(Player(seat=0, user_id=ana.pk), Player(seat=2, user_id=None, bot="casual")), place=2),
        Side(
            players=(Player(seat=1, user_id=luis.pk, left=True), Player(seat=3, user_id=None, bot="random")),
            place=1,
        ),
    ]
    rate(key="a", ladder="escoba-pairs", sides=sides)
    assert stored_sides("a") == sides
    assert stored_sides("unrated") is None
    bot = RatingChange.objects.get(result__key="a", seat=2)
    assert bot.after == bot.before
    assert list(problems()) == []


@pytest.mark.parametrize(
    "alter",
    [
        lambda ana: ana.ratings.update(mu=F("mu") + 0.01),
        lambda ana: ana.ratings.update(matches=1),
        lambda ana: ana.ratings.all().delete(),
        lambda ana: ana.ratings.create(ladder="other", mu=2000),
        lambda ana: ana.rating_changes.filter(result__key="b").update(shown_after=1999),
        lambda ana: ana.rating_changes.filter(result__key="b").update(place=1),
        lambda ana: ana.rating_changes.filter(result__key="b").delete(),
        lambda ana: ana.ratings.update(against_people=9),
        lambda ana: ana.ratings.update(sigma=10),
        lambda ana: ana.rating_changes.filter(result__key="c").update(weight=0.5),
        lambda ana: ana.rating_changes.filter(result__key="c").update(provisional=False),
        lambda ana: ana.rating_changes.filter(result__key="c").update(reasons=[]),
        lambda ana: Result.objects.filter(key="a").update(void=True),
        lambda ana: Result.objects.filter(key="c").delete(),
    ],
)
def test_the_audit_notices_an_alteration(ana, luis, alter):
    for key, order in {"a": (ana, luis), "b": (luis, ana), "c": (ana, luis)}.items():
        rate(key=key, ladder="escoba", sides=in_order(*order))
    assert list(problems()) == []
    alter(ana)
    assert list(problems()) != []
