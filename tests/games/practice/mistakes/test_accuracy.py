from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.matches.models import Match
from games.practice.mistakes import receivers
from games.practice.mistakes.accuracy import Share, Weakness, accuracy_of
from games.practice.models import Mistake
from games.web.replay import reviewing
from games.web.replay.models import Review
from tests.mistakes import review, review_in_format_1, with_a_missed_escoba, with_a_sure_lie_let_through

pytestmark = pytest.mark.django_db


def test_a_review_leaves_its_mistake_for_its_player_once(make_user):
    ana = make_user()
    match, sweep, _ = with_a_missed_escoba(ana, make_user())
    result = review(match).result
    mistake = Mistake.objects.get()
    assert (mistake.user, mistake.move, mistake.remark["better"]) == (ana, 1, sweep)
    mistake.delete()
    reviewing.hand_on(match, result)
    assert not Mistake.objects.exists()


@pytest.mark.parametrize("flag", ["is_deleted", "is_bot"])
def test_none_is_kept_for_a_deleted_account_or_a_program(make_user, flag):
    ana = make_user()
    match, *_ = with_a_missed_escoba(ana, make_user())
    User.objects.filter(pk=ana.pk).update(**{flag: True})
    assert review(match).result["seats"][0]["mistakes"] == 1
    assert not Mistake.objects.exists()


def test_only_the_costliest_of_a_match_are_kept(make_user):
    match, *_ = with_a_missed_escoba(make_user(), make_user())
    reason = {"code": "plays_out"}
    remarks = [{"move": n, "seat": 0, "verdict": "mistake", "cost": n, "reason": reason} for n in range(1, 8)]
    receivers.keep_mistakes(match, {"remarks": remarks})
    assert set(Mistake.objects.values_list("move", flat=True)) == {3, 4, 5, 6, 7}


def test_accuracy_weighs_every_decision_and_ranks_kinds_by_cost(make_user):
    ana, luis = make_user(), make_user()
    played = [
        (30, [["coins", 0.2], ["coins", 0.3], ["cards", 0.1]]),
        (10, [["left_escoba", 1], ["sevens", 0.4]]),
    ]
    for days, (decisions, faults) in enumerate(played):
        match, *_ = with_a_missed_escoba(ana, luis)
        match.seats.update(ended_at=timezone.now() - timedelta(days=days))
        digest = [{"decisions": decisions, "faults": faults}, {"decisions": 0, "faults": []}]
        Review.objects.create(match=match, total=1, digest=digest)
    (escoba,) = accuracy_of(ana, with_private=False)
    assert (escoba.percent, escoba.chart.ratings) == (88, [80, 90])
    assert escoba.costliest == [
        Weakness("Leaving an escoba", 1, 1),
        Weakness("Letting coins go", 2, 0.5),
        Weakness("Letting sevens go", 1, 0.4),
    ]
    assert accuracy_of(luis, with_private=True) == []


def test_a_private_match_counts_only_on_the_players_own_sight_of_their_profile(client, make_user):
    users = [make_user(), make_user()]
    match, *_ = with_a_missed_escoba(*users)
    review(match)
    profile = reverse("profiles:profile", args=[users[0].username])
    assert "Passing up an escoba" in client.get(profile).text
    Match.objects.filter(pk=match.pk).update(private=True)
    page = client.get(profile).text
    assert "Accuracy" not in page
    assert match.pk not in page
    client.force_login(users[0])
    assert "Passing up an escoba" in client.get(profile).text


def test_a_review_of_format_1_counts_in_accuracy_but_not_among_the_costs(client, make_user):
    users = [make_user(), make_user()]
    old, seat = with_a_sure_lie_let_through(*users)
    review_in_format_1(old, seat)
    assert "0&nbsp;%*" in client.get(reverse("profiles:profile", args=[users[seat].username])).text
    new, _ = with_a_sure_lie_let_through(*users)
    own = {"format": 2, "decisions": 9, "faults": [["missed_lie", 0.2]]}
    Review.objects.create(match=new, total=2, digest=[own, own])
    (mentiroso,) = accuracy_of(users[seat], with_private=True)
    assert (mentiroso.percent, mentiroso.chart) == (80, None)
    assert mentiroso.costliest == [Weakness("Sure lies let through", 1, 0.2)]


def test_habits_lately_stand_beside_earlier_ones_for_the_player_alone(client, make_user):
    ana, luis = make_user(), make_user()
    for days, lies in enumerate([1, 1, 1, 1, 1, 9]):
        match, _ = with_a_sure_lie_let_through(ana, luis)
        match.seats.update(ended_at=timezone.now() - timedelta(days=days))
        own = {
            "format": 2,
            "decisions": 10,
            "faults": [],
            "habits": {"lies": [lies, 10], "challenges": [0, 0]},
        }
        Review.objects.create(match=match, total=2, digest=[own, own])
    (habit,) = accuracy_of(ana, with_private=True)[0].habits
    assert habit.shares == [Share(5, 50), Share(9, 10)]
    profile = reverse("profiles:profile", args=[ana.username])
    assert habit.label not in client.get(profile).text
    client.force_login(ana)
    assert habit.label in client.get(profile).text
