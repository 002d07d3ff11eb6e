import pytest

from games.matches import hosting, leaving, seating
from games.matches.finish import abort
from games.matches.messages import current_state
from games.matches.refusals import Refusal
from games.matches.rematch import decline, rematch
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
    with pytest.raises(Refusal, match="begun without you"):
        decline(match_id=first.id, user=eva)
    assert fresh(offered).status == "starting"


def test_only_a_player_of_a_match_that_is_over_gets_a_rematch(make_user):
    ana = make_user()
    match = start_match([ana], "mentiroso", bots=["casual"])
    with pytest.raises(Refusal, match="has to wait"):
        rematch(match_id=match.id, user=ana)
    with pytest.raises(Refusal, match="Only its players"):
        rematch(match_id=play_out(match).id, user=make_user())
