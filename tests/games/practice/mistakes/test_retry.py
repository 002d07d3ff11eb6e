import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from games.matches.models import Match
from games.practice.models import Mistake
from games.practice.sandbox import Sandbox
from tests.mistakes import (
    review,
    review_in_format_1,
    with_a_mentiroso_mistake,
    with_a_missed_escoba,
    with_a_sure_lie_let_through,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def missed(make_user):
    match, sweep, blunder = with_a_missed_escoba(make_user("ana"), make_user("luis"))
    review(match)
    return match, sweep, blunder


def answer(client, match, move=None, number=1):
    fields = {"move": json.dumps(move)} if move else {}
    return client.post(reverse("practice:retry_answer", args=[match.pk, number]), fields)


def test_the_answer_is_kept_back_until_it_is_found(client, missed):
    match, sweep, blunder = missed
    page = client.get(reverse("practice:retry", args=[match.pk, 1]))
    legal = page.context["posed"]["state"]["view"]["legal"]
    other = next(move for move in legal if move not in (sweep, blunder))
    assert answer(client, match, blunder).json() == {
        "miss": "That is what was played in the match. Look for something better."
    }
    assert answer(client, match, other).json() == {"miss": "That is a mistake too. Try another move."}

    verdict = answer(client, match, sweep | {"capture": sweep["capture"][::-1]}).json()
    assert verdict["right"]
    assert "escoba" in verdict["explanation"]
    assert [line["move"] for line in verdict["lines"]] == [sweep, blunder]
    assert Sandbox.from_token(verdict["onward"]["token"]).view["table"] == []
    assert Mistake.objects.get().streak == 0


def test_giving_up_shows_the_answer_and_plays_on_from_it(client, make_user):
    match, remark = with_a_mentiroso_mistake(make_user(), make_user())
    assert Mistake.objects.get().remark == remark
    verdict = answer(client, match, number=remark["move"]).json()
    assert not verdict["right"]
    assert verdict["explanation"]
    assert [line["move"] for line in verdict["lines"]] == [remark["better"], remark["played"]]
    assert verdict["onward"]["state"]["view"] == verdict["lines"][0]["states"][0]["view"]


def test_a_mistake_of_format_1_keeps_its_answer(client, make_user):
    match, seat = with_a_sure_lie_let_through(make_user(), make_user())
    review_in_format_1(match, seat)
    verdict = answer(client, match, {"type": "challenge"}, number=2).json()
    assert verdict["right"]
    state = verdict["onward"]["state"]
    assert (state["seat"], state["view"]["pile"], state["events"][0]["type"]) == (seat, 0, "reveal")


def test_an_illegal_move_is_refused_as_at_a_table(client, missed):
    match, sweep, _ = missed
    assert answer(client, match, sweep | {"capture": sweep["capture"][:1]}).json()["code"] == "illegal_move"
    assert answer(client, match, ["play"]).json()["code"] == "bad_message"


def test_only_a_mistake_of_a_reviewed_match_can_be_tried(client, missed, make_user):
    unreviewed, *_ = with_a_missed_escoba(make_user(), make_user())
    for match, number in ((missed[0], 0), (missed[0], 2), (unreviewed, 1)):
        assert client.get(reverse("practice:retry", args=[match.pk, number])).status_code == 404
        assert answer(client, match, number=number).status_code == 404


def test_a_secret_deal_is_only_for_its_players(client, missed):
    match = missed[0]
    Match.objects.filter(pk=match.pk).update(secret_until=timezone.now() + timedelta(hours=1))
    assert client.get(reverse("practice:retry", args=[match.pk, 1])).url == match.get_absolute_url()
    assert answer(client, match).json()["code"] == "secret"
    client.force_login(match.seated[0].user)
    assert "lines" in answer(client, match).json()
