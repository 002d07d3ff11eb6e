import pytest
from django.urls import reverse
from django.utils import timezone

from games.matches.models import Match, Move, SlowClock
from games.matches.output.state import current_state
from games.matches.play import leaving
from games.matches.setup import seating
from games.rules.mentiroso.position import MAX_PLAYS
from tests.tables import fresh, play_out, play_turn, start_match

pytestmark = pytest.mark.django_db


@pytest.fixture
def users(make_user):
    return [make_user(), make_user()]


def resigned(match, user):
    leaving.resign(match_id=match.pk, user_id=user.pk)
    return fresh(match)


def ask_hand(client, match, number=1, **query):
    return client.get(reverse("replay:hand", args=[match.pk, number]), query)


def steps_of(client, match, number=1, **query):
    view = {}
    for step in ask_hand(client, match, number, **query).json()["steps"]:
        view = view | step["view"]
        yield step | {"view": view}


def outline_of(client, match):
    return client.get(reverse("replay:match", args=[match.pk])).context["outline"]


@pytest.mark.parametrize("game", ["escoba", "mentiroso"])
def test_each_seat_is_shown_what_it_was_sent_at_the_time(client, users, game):
    match = start_match(users, game)
    viewers = {0: users[0].pk, 1: users[1].pk, "": None}
    sent = [{seat: current_state(match, user) for seat, user in viewers.items()}]
    while not match.is_over and len(sent) < 40:  # past the end of Escoba's first hand
        since, match = match.version, play_turn(match)
        sent.append({seat: current_state(match, user, since=since) for seat, user in viewers.items()})
    match = match if match.is_over else resigned(match, users[0])

    hands = range(1, len(outline_of(client, match)["hands"]) + 1)
    for seat in viewers:
        steps = {step["move"]: step for hand in hands for step in steps_of(client, match, hand, seat=seat)}
        assert list(steps) == list(range(len(sent)))
        for step, states in zip(steps.values(), sent, strict=True):
            assert step["view"].pop("face_up")["hands"] == [states[each]["view"]["hand"] for each in (0, 1)]
            assert (step["view"], step["events"]) == (states[seat]["view"], states[seat]["events"])


def test_the_outline_of_a_match_played_out_ends_on_its_last_move_and_score(client, users):
    match = play_out(start_match(users, "mentiroso"))

    outline = outline_of(client, match)

    assert outline["hands"] == [{"first": 0, "scores": match.result["scores"]}]
    assert outline["end"] == match.moves.count()


def test_a_match_cut_short_takes_a_step_more_for_its_result(client, users):
    outline = outline_of(client, resigned(play_turn(start_match(users)), users[0]))

    assert (outline["hands"], outline["end"]) == ([{"first": 0, "scores": None}], 2)


def test_a_hand_of_a_thousand_plays_comes_in_one_small_answer(client, users, django_assert_num_queries):
    match = resigned(start_match(users, "mentiroso"), users[0])
    position, moves = match.position, []
    while position.turn is not None:
        view = position.view(position.turn)
        # Every play is a lie that is doubted at once, so its card goes straight back.
        card = view["hand"][0]
        move = {"type": "play", "cards": [card], "claim": 1 if card.startswith("7") else 7}
        if view["discarding"]:
            move = {"type": "discard", "ranks": []}
        elif view["pile"]:
            move = {"type": "challenge"}
        moves.append(
            Move(
                match=match,
                version=len(moves),
                seat=position.turn,
                move=move,
                events=[],
                made_at=timezone.now(),
            )
        )
        position = position.play(move, match.shuffle).position
    Move.objects.bulk_create(moves)
    assert position.plays == MAX_PLAYS

    with django_assert_num_queries(3):
        answer = ask_hand(client, match, seat=0)

    assert len(answer.json()["steps"]) == len(moves) + 1
    assert len(answer.content) < 700 * len(moves)


@pytest.mark.parametrize("page", ["replay:match", "replay:deal"])
def test_nothing_is_given_away_before_the_end(client, users, page):
    match = start_match(users)
    client.force_login(users[0])

    assert client.get(reverse(page, args=[match.pk])).url == match.get_absolute_url()
    refused = ask_hand(client, match, seat=0)
    assert (refused.status_code, set(refused.json())) == (409, {"code", "message"})


@pytest.mark.parametrize("page", ["replay:match", "replay:deal"])
def test_a_match_called_off_before_the_deal_says_so(client, users, page):
    match = resigned(seating.open_table(host=users[0], game="escoba", options={"seats": 2}), users[0])

    assert "No cards were dealt" in client.get(reverse(page, args=[match.pk])).text
    assert ask_hand(client, match).status_code == 404


@pytest.mark.parametrize(
    ("number", "seat", "status"), [(0, "", 404), (2, "", 404), (1, "2", 400), (1, "-1", 400), (1, "x", 400)]
)
def test_a_hand_or_a_seat_that_the_match_lacks_is_refused(client, users, number, seat, status):
    match = resigned(start_match(users), users[0])

    assert ask_hand(client, match, number, seat=seat).status_code == status


def test_a_seed_changed_after_the_moves_is_reported(client, users):
    match = play_out(start_match(users, "mentiroso"))
    Match.objects.update(seed="00" * 32)

    for page in ("replay:match", "replay:deal"):
        answer = client.get(reverse(page, args=[match.pk]))
        assert (answer.status_code, "something was altered" in answer.text) == (409, True)
    assert ask_hand(client, match).json()["code"] == "altered"


def test_a_move_that_a_slow_match_made_at_once_is_marked(client, users):
    match = play_out(start_match(users, clock=SlowClock(1), options={"target": 1}, seed="07" * 32))
    stored = [move.forced for move in match.moves.all()]
    marked = [step["events"][0].get("forced", False) for step in steps_of(client, match)][1:]
    assert any(marked)
    assert marked == stored[: len(marked)]
