import pytest

from accounts.personal_data import delete_account
from games.matches.models import Match
from games.matches.play.leaving import resign
from games.matches.play.timeouts import sweep
from games.matches.setup.seating import get_ready
from games.web.matchmaking import queueing
from games.web.matchmaking.models import Lapse, Ticket
from games.web.matchmaking.penalties import explain_wait
from tests.tables import fresh, let_time_pass, start_match

pytestmark = pytest.mark.django_db


def test_a_leavers_wait_grows_and_is_forgotten_after_a_day(make_user, wait):
    ana, luis = make_user(), make_user()
    for pause, told in [
        (0, "1 minute"),
        *((0, f"{n} minutes") for n in (5, 15, 30, 60, 60)),
        (86400, "1 minute"),
    ]:
        wait(pause)
        resign(match_id=start_match([ana, luis], ranked=True).id, user_id=ana.pk)
        assert (
            f"You left a ranked match before its end. You can play ranked again in {told}."
            in explain_wait(ana)
        )
    assert explain_wait(luis) == ""


def test_the_queue_is_closed_until_the_wait_is_over(player, make_user, wait):
    ana = player()
    resign(match_id=start_match([ana.user, make_user()], ranked=True).id, user_id=ana.user.pk)
    assert (
        ana.post("/ranked/", {"ladder": "mentiroso"}, follow=True).text.count("You can play ranked again")
        == 1
    )
    assert not Ticket.objects.exists()
    wait(60)
    ana.post("/ranked/", {"ladder": "mentiroso"})
    assert Ticket.objects.exists()


def test_deleting_an_account_in_a_ranked_match_leaves_no_lapse(make_user):
    match = start_match([ana := make_user(), make_user()], ranked=True)
    delete_account(ana)
    assert fresh(match).is_over
    assert not Lapse.objects.exists()


def test_a_match_that_ends_after_its_leavers_account_leaves_no_lapse_for_it(make_user):
    ana, luis, eva = users = [make_user() for _ in range(3)]
    match = start_match(users, "mentiroso")
    Match.objects.update(ranked=True)
    delete_account(ana)
    for user in (luis, eva):
        if not fresh(match).is_over:
            resign(match_id=match.id, user_id=user.pk)
    assert (Lapse.objects.filter(user=ana).count(), Lapse.objects.filter(user=luis).count()) == (0, 1)


def test_leaving_a_casual_match_costs_nothing(make_user):
    resign(match_id=start_match([ana := make_user(), make_user()]).id, user_id=ana.pk)
    assert not Lapse.objects.exists()


@pytest.fixture
def half_ready(make_user):
    came, absent = make_user(), make_user()
    for user in (came, absent):
        queueing.join(user=user, ladder="escoba-2")
    match = Match.objects.get()
    get_ready(match_id=match.id, user_id=came.pk, cut="")
    return match, came, absent


def test_only_whoever_never_got_ready_waits(half_ready):
    _, came, absent = half_ready
    let_time_pass(61)
    sweep()
    assert "you didn't come to the table" in explain_wait(absent)
    assert explain_wait(came) == ""


@pytest.mark.parametrize(("seconds", "blamed"), [(2, False), (25, True)])
def test_a_table_that_is_given_up_blames_the_absent_only_if_they_had_time(half_ready, seconds, blamed):
    match, came, absent = half_ready
    let_time_pass(seconds)
    resign(match_id=match.id, user_id=came.pk)
    assert (bool(explain_wait(absent)), explain_wait(came)) == (blamed, "")
