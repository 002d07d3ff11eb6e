"""A house rating may change. The matches that were rated against the old one keep what they gave."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.core.management import call_command

from accounts.models import User
from games.bots.levels import bots_of, levels_of
from games.ratings import house
from games.ratings.models import Rating, RatingChange
from games.ratings.rebuild import rebuild, set_void
from tests.games.ratings.results import everything, play

RELEASED = Path(__file__).parents[2] / "upgrade/c2e39bc/bot-ratings.json"


def raised(game_name):
    bots = bots_of(game_name)
    ratings = {
        ladder: {level: rating + 333 for level, rating in levels.items()}
        for ladder, levels in bots.ratings.items()
    }
    return replace(bots, ratings=ratings)


def rated_today():
    ana, luis = map(User.objects.create_user, ["ana", "luis"])
    play(ana, "expert")
    play(ana, "random")
    play(luis, ana)
    play("strong", ana, "casual", luis, ladder="escoba-multi")
    play((ana, "strong"), (luis, "expert"), ladder="escoba-pairs")
    play(luis, "expert", "strong", ladder="mentiroso")


def rated_by_the_release():
    for pk, name in enumerate(["ana", "luis"], 1):
        User.objects.create_user(name, pk=pk)
    call_command("loaddata", RELEASED, verbosity=0)


def rounded(stored):
    """The last digit of a float can differ from that of the machine that stored it."""
    if isinstance(stored, dict):
        return {key: rounded(value) for key, value in stored.items()}
    if isinstance(stored, list | tuple):
        return list(map(rounded, stored))
    return round(stored, 6) if isinstance(stored, float) else stored


@pytest.mark.parametrize("rate_matches", [rated_today, rated_by_the_release])
def test_rated_matches_outlast_a_change_of_the_house_ratings(db, monkeypatch, rate_matches):
    rate_matches()
    given = rounded(everything())
    against_bots = RatingChange.objects.exclude(bot="")
    assert set(against_bots.values_list("bot", flat=True)) == set(levels_of("escoba"))
    monkeypatch.setattr(house, "bots_of", raised)

    call_command("audit")
    Rating.objects.all().delete()
    RatingChange.objects.filter(bot="").update(mu_before=0, mu_after=0, shown_after=0, reasons=[])
    call_command("rebuild_ratings")
    assert rounded(everything()) == given

    keys = set(against_bots.values_list("result__key", flat=True))
    for void in (True, False):
        set_void(keys, void=void)
        rebuild()
    assert rounded(everything()) == given

    _, expert = play(User.objects.get(username="ana"), "expert")
    assert expert.mu_before == raised("escoba").ratings["escoba-2"]["expert"]
    call_command("audit")
