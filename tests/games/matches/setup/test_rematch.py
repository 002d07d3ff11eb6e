import pytest

from accounts.moderation.blocks import block
from accounts.personal_data import delete_account
from common.refusals import Refusal
from games.matches.models import Match, MatchTarget
from games.matches.output.state import current_state
from games.matches.play import leaving
from games.matches.play.finish import abort
from games.matches.setup import hosting, seating
from games.matches.setup.rematch import decline, rematch
from games.web.lobby.tables import public_tables
from tests.tables import fresh, play_out, start_match

pytestmark = pytest.mark.django_db


def test_a_rematch_is_the_same_table_with_a_new_deal(make_user):
    ana, luis = make_user(), make_user()
    first = play_out(start_match([ana, luis], "mentiroso", bots=["random"], private=True))

    again = rematch(match_id=first.id, user=luis)
    assert rematch(match_id=first.id, user=luis) == again
    assert current_state(fresh(first), ana.pk)["rematch"] == {"id": again.id, "waiting": [2]}
    with pytest.raises(Refusal, match="kept for a rematch"):
        seating.join(match_id=again.id, user=make_user())

    again = rematch(match_id=first.id, user=ana)
    assert [seat.name for seat in again.chairs] == [seat.name for seat in first.chairs]
    assert (again.status, again.options, again.private) == ("starting", first.options, True)
    assert again.commitment != first.commitment


def test_a_rematch_that_was_called_off_can_be_offered_again(make_user):
    ana, luis = make_user(), make_user()
    first = play_out(start_match([ana, luis], "mentiroso", ranked=True))
    offered = rematch(match_id=first.id, user=ana)
    leaving.resign(match_id=offered.id, user_id=ana.pk)
    assert current_state(fresh(first), luis.pk)["rematch"] is None

    again = rematch(match_id=first.id, user=luis)
    assert again != offered
    assert again.ranked


def test_one_player_who_declines_calls_the_rematch_off(make_user):
    ana, luis, eva = users = [make_user() for _ in range(3)]
    first = start_match(users)
    abort(match_id=first.id)
    decline(match_id=first.id, user=eva)  # nothing is on offer yet
    rematch(match_id=first.id, user=ana)
    offered = rematch(match_id=first.id, user=luis)

    decline(match_id=first.id, user=luis)
    with pytest.raises(Refusal, match="Only its players"):
        decline(match_id=first.id, user=make_user())
    assert fresh(offered).status == "open"
    for _ in range(2):
        decline(match_id=first.id, user=eva)
    assert fresh(offered).status == "aborted"
    assert current_state(fresh(first), eva.pk)["rematch"] is None

    offered = rematch(match_id=first.id, user=ana)
    hosting.fill_with_bots(match_id=offered.id, user=ana, level="random")
    assert current_state(fresh(first), eva.pk)["rematch"] is None
    decline(match_id=first.id, user=eva)
    assert fresh(offered).status == "starting"
    assert rematch(match_id=first.id, user=eva) != offered


def test_only_a_player_of_a_match_that_is_over_gets_a_rematch(make_user):
    ana = make_user()
    match = start_match([ana], "mentiroso", bots=["casual"])
    with pytest.raises(Refusal, match="has to wait"):
        rematch(match_id=match.id, user=ana)
    with pytest.raises(Refusal, match="Only its players"):
        rematch(match_id=play_out(match).id, user=make_user())


@pytest.fixture
def over(users):
    abort(match_id=(match := start_match(users[:2])).id)
    return fresh(match)


def terms(client, match, user):
    client.force_login(user)
    return client.get(f"/matches/{match.id}/rematch/terms/").json()


OBSTACLES = {
    "block": lambda ana, luis: block(blocker=luis, blocked=ana),
    "deletion": lambda ana, luis: delete_account(luis),
    "target": lambda ana, luis: MatchTarget.objects.update(enabled=False, is_default=False),
}


@pytest.mark.parametrize("obstacle", OBSTACLES)
def test_a_rematch_that_could_not_be_played_is_not_offered(users, over, client, obstacle):
    OBSTACLES[obstacle](*users[:2])
    with pytest.raises(Refusal, match="rematch") as refusal:
        rematch(match_id=over.id, user=users[0])
    assert terms(client, over, users[0]) == {"possible": False, "note": refusal.value.message}


@pytest.mark.parametrize("obstacle", ["block", "deletion"])
def test_an_offer_that_can_no_longer_be_accepted_is_withdrawn(users, over, committed, obstacle):
    offered = rematch(match_id=over.id, user=users[0])
    with committed():
        OBSTACLES[obstacle](*users[:2])
    assert fresh(offered).status == "aborted"


def test_the_earlier_table_hears_that_bots_took_the_seats(users, over, committed):
    offered = rematch(match_id=over.id, user=users[0])
    heard = fresh(over).revision
    with committed():
        hosting.fill_with_bots(match_id=offered.id, user=users[0], level="random")
    assert fresh(over).revision > heard


def test_outsiders_are_offered_no_seat_at_a_rematch(users, over, client):
    offered = rematch(match_id=over.id, user=users[0])
    assert [listed.live for listed in public_tables([None, users[2].pk]).values()] == [(), ()]
    client.force_login(users[2])
    assert "Take a seat" not in client.get(offered.get_absolute_url()).text


def test_the_rematch_of_a_ranked_match_with_bots_says_that_it_is_casual(users, client):
    match = start_match(users[:1], bots=["random"])
    Match.objects.update(ranked=True)
    abort(match_id=match.id)
    answer = terms(client, match, users[0])
    assert answer["possible"]
    assert "will be casual" in answer["note"]
