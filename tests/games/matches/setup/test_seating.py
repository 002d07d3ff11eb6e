import pytest

from common.refusals import Refusal
from games.matches.models import Clock, Match
from games.matches.output.records import record_of
from games.matches.play import leaving, presence
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from games.rules.verify import verify_record
from tests.tables import fresh, let_time_pass


def test_a_table_opens_fills_and_starts_when_all_are_ready(users):
    ana, luis, *_ = users
    match = seating.open_table(host=ana, game="escoba")
    seen = [fresh(match)]
    seating.join(match_id=match.id, user=luis)
    seen.append(fresh(match))
    for user in (ana, luis):
        seating.get_ready(match_id=match.id, user_id=user.pk, cut=user.username)
        seen.append(fresh(match))

    assert [(each.status, each.version) for each in seen] == [
        ("open", 0),
        ("starting", 1),
        ("starting", 1),
        ("playing", 2),
    ]
    assert seen[-1].shuffle.cuts == ("ana", "luis")


def test_ready_counts_only_while_starting_and_the_first_cut_stands(users):
    ana, luis, marta, _ = users
    match = seating.open_table(host=ana, game="escoba")
    seating.get_ready(match_id=match.id, user_id=ana.pk, cut="early")
    seating.join(match_id=match.id, user=luis)
    for user, cut in [(ana, "first"), (ana, "second"), (marta, "spectator")]:
        seating.get_ready(match_id=match.id, user_id=user.pk, cut=cut)

    assert fresh(match).status == "starting"
    assert fresh(match).shuffle.cuts == ("first", "")


def test_joining_is_safe_to_repeat_and_a_full_table_refuses(users):
    ana, luis, marta, _ = users
    match = seating.open_table(host=ana, game="escoba")
    assert seating.join(match_id=match.id, user=luis) == seating.join(match_id=match.id, user=luis)
    with pytest.raises(Refusal) as refusal:
        seating.join(match_id=match.id, user=marta)
    assert refusal.value.code == "full"


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"game": "mus"}, "bad_options"),
        ({"options": {"seats": 5}}, "bad_options"),
        ({"options": {"target": 12}}, "bad_options"),
        ({"options": []}, "bad_options"),
        ({"bots": ["grandmaster"]}, "bad_bots"),
        ({"bots": ["casual", "casual"]}, "bad_bots"),
        ({"clock": Clock(2, 0)}, "bad_clock"),
        ({"clock": Clock(30, 3601)}, "bad_clock"),
        ({"ranked": True, "bots": ["casual"]}, "bad_options"),
        ({"ranked": True, "options": {"seats": 3}}, "bad_options"),
    ],
)
def test_what_is_not_on_offer_is_refused_and_stores_nothing(users, asked, code):
    with pytest.raises(Refusal) as refusal:
        seating.open_table(host=users[0], **{"game": "escoba", **asked})
    assert refusal.value.code == code
    assert not Match.objects.exists()


def test_a_match_that_is_not_ready_in_half_an_hour_is_aborted_unrated(users):
    ana, luis, *_ = users
    match = seating.open_table(host=ana, game="escoba", ranked=True)
    seating.join(match_id=match.id, user=luis)
    seating.get_ready(match_id=match.id, user_id=ana.pk, cut="abc")
    let_time_pass(30 * 60 - 2)
    sweep()
    assert fresh(match).status == "starting"
    let_time_pass(3)
    sweep()

    record = record_of(fresh(match))
    assert (record["result"]["reason"], record["result"]["places"], record["cuts"]) == (
        "aborted",
        None,
        ["abc", ""],
    )
    verify_record(record)
    assert not ana.ratings.exists()
    assert fresh(match).called_off == {"cause": "not_ready", "seats": [1]}


def test_an_open_table_lasts_while_someone_is_at_it(users):
    attended, deserted = (seating.open_table(host=user, game="escoba") for user in users[:2])
    presence.arrive(match_id=attended.id, user_id=users[0].pk, channel="tab")
    let_time_pass(31 * 60)
    sweep()
    assert (fresh(attended).status, fresh(deserted).status) == ("open", "aborted")
    verify_record(record_of(fresh(deserted)))


def test_leaving_an_open_table_frees_the_seat_unless_it_is_the_hosts(users):
    ana, luis, marta, _ = users
    match = seating.open_table(host=ana, game="escoba", options={"seats": 3})
    seating.join(match_id=match.id, user=luis)
    leaving.resign(match_id=match.id, user_id=luis.pk)
    assert seating.join(match_id=match.id, user=marta).number == 1
    leaving.resign(match_id=match.id, user_id=ana.pk)
    assert fresh(match).status == "aborted"
