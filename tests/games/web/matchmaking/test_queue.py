from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.models import Block, User
from common.refusals import Refusal
from games.bots.levels import LEVELS
from games.matches.models import Match, MatchTarget, Seat
from games.matches.play.leaving import resign
from games.ratings.house import bot_skill
from games.ratings.models import Rating
from games.web.matchmaking import queueing, tasks
from games.web.matchmaking.models import Ticket
from games.web.matchmaking.queues import QUEUES
from tests.feeds import led_to, pushed
from tests.tables import expert_to_move, fresh, let_time_pass, play_turn, start_match


def join(client, ladder="escoba-2"):
    return client.post("/ranked/", {"ladder": ladder}, follow=True)


def test_each_ladder_has_the_tables_that_its_game_declares():
    sizes = {name: list(ladder.tables) for name, ladder in QUEUES.items()}
    assert sizes == {"escoba-2": [2], "escoba-multi": [3, 4], "escoba-pairs": [4], "mentiroso": [2, 3, 4, 5]}


@pytest.mark.parametrize("ladder", QUEUES)
def test_a_full_queue_becomes_a_ranked_match_to_which_every_page_leads(player, ladder):
    clients = [player() for _ in range(max(QUEUES[ladder].tables))]
    for client in clients:
        join(client, ladder)
    match = Match.objects.get()
    assert (match.ranked, match.status, match.rules.ladder(match.options)) == (True, "starting", ladder)
    assert {seat.user for seat in match.seated} == {client.user for client in clients}
    for client in clients:
        assert client.get(led_to(pushed(client.user, "queue"))).url == match.get_absolute_url()
    assert not Ticket.objects.exists()


def test_two_tabs_hold_one_place_and_keep_its_wait(player, wait):
    join(ana := player())
    wait(15)
    join(other_tab := player(user=ana.user))
    assert Ticket.objects.get().waited.seconds >= 15
    join(other_tab, "mentiroso")
    assert Ticket.objects.get().ladder == "mentiroso"
    assert not Match.objects.exists()


def test_someone_in_a_ranked_match_is_led_back_to_it_and_not_paired(player, make_user):
    join(ana := player())
    match = start_match([ana.user, make_user()], ranked=True)
    join(luis := player())
    assert join(ana).redirect_chain[-1][0] == match.get_absolute_url()
    assert (Match.objects.get(), Ticket.objects.get().user) == (match, luis.user)


def test_resigning_from_a_match_that_goes_on_is_no_way_into_another(player):
    clients = [player() for _ in range(4)]
    for client in clients:
        join(client, "escoba-multi")
    Match.objects.update(status="playing")
    Seat.objects.filter(user=clients[0].user).update(left="resigned")
    assert "is still going on" in join(clients[0]).text


def test_distant_ratings_meet_once_the_window_has_widened(player, wait):
    ana, luis = player(), player()
    Rating.objects.create(user=ana.user, ladder="escoba-2", mu=2100)
    join(ana), join(luis)
    assert not Match.objects.exists()
    wait(21)
    tasks.seat_everyone()
    assert Match.objects.count() == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_keeps_two_apart_however_long_they_wait(player, wait, order):
    ana, luis = player(), player()
    Block.objects.create(blocker=ana.user, blocked=luis.user)
    for client in [ana, luis][::order]:
        join(client)
    wait(500)
    tasks.seat_everyone()
    assert (Match.objects.count(), Ticket.objects.count()) == (0, 2)


def test_a_silent_page_is_not_counted_or_paired_until_it_speaks_again(player, wait):
    join(ana := player())
    assert "1 player waiting" in player().get("/").text
    wait(9, pages_open=False)
    assert "player waiting" not in pushed(ana.user, "queues", "member")
    assert "Only you" in join(player()).text
    assert "2 players are in this queue" in pushed(ana.user, "queue")
    tasks.seat_everyone()
    assert Match.objects.count() == 1


def test_a_page_that_closes_is_left_out_at_once_and_later_forgotten(player, wait):
    join(ana := player())
    ana.post("/ranked/away/")
    join(player())
    tasks.forget_the_past()
    assert (Match.objects.count(), Ticket.objects.count()) == (0, 2)
    wait(601, pages_open=False)
    tasks.forget_the_past()
    assert "no longer in the queue" in ana.get(led_to(pushed(ana.user, "queue")), follow=True).text


def test_leaving_and_suspension_give_up_the_place(player):
    join(ana := player())
    ana.post("/ranked/leave/")
    join(luis := player())
    User.objects.filter(pk=luis.user.pk).update(is_active=False)
    join(eva := player())
    assert Ticket.objects.get().user == eva.user


@pytest.mark.parametrize("ladder", QUEUES)
def test_house_bots_are_offered_after_twenty_seconds(player, wait, ladder):
    ana = player()
    assert "take-bots" not in join(ana, ladder).text
    assert "on offer after 20 seconds" in ana.post("/ranked/bots/", follow=True).text
    wait(20)
    assert "take-bots" in pushed(ana.user, "queue")
    ana.post("/ranked/bots/")
    match = Match.objects.get(ranked=True)
    assert [seat.bot for seat in match.seated if seat.user != ana.user] == ["casual"] * (
        min(QUEUES[ladder].tables) - 1
    )


def test_bots_that_are_busy_are_not_offered(player, wait, make_user):
    join(ana := player())
    wait(20)
    late = expert_to_move(make_user())
    let_time_pass(10)
    page = ana.post("/ranked/bots/", follow=True).text
    assert ("are all busy" in page, "take-bots" in page) == (True, False)
    play_turn(fresh(late))
    assert "take-bots" in pushed(ana.user, "queue")


def test_visitors_and_guests_are_invited_to_register(client, player):
    for outsider, page in ((client, "/accounts/login/"), (player(is_guest=True), "/accounts/signup/")):
        assert "Create an account to play ranked" in outsider.get("/").text
        assert outsider.post("/ranked/", {"ladder": "escoba-2"}).url.startswith(page)
    assert not Ticket.objects.exists()


def test_only_what_staff_offer_can_be_queued_for(player):
    join(ana := player())
    MatchTarget.objects.filter(game="escoba").update(ranked=False)
    tasks.seat_everyone()
    for ladder in ("escoba-2", "mus", "\0"):
        assert "not on offer" in join(ana, ladder).text
    assert not Ticket.objects.exists()


def test_fifty_who_join_at_once_from_two_tabs_are_each_seated_once(site, make_user):
    users = [make_user() for _ in range(50)]
    start = Barrier(50)

    def join_twice(index):
        start.wait()
        # The second is the other tab of the next thread's user.
        for user in (users[index], users[index - 1]):
            try:
                queueing.join(user=user, ladder="escoba-2")
            except Refusal as refusal:
                yield refusal.code
            finally:
                connection.close()

    with ThreadPoolExecutor(50) as pool:
        refusals = {code for codes in pool.map(lambda n: list(join_twice(n)), range(50)) for code in codes}

    seats = list(Seat.objects.filter(user__in=users))
    for seat in {seat.match_id: seat for seat in seats}.values():
        resign(match_id=seat.match_id, user_id=seat.user_id)
    assert sorted(seat.user_id for seat in seats) == [user.pk for user in users]
    assert refusals == {"playing"}
    assert not Ticket.objects.filter(user__in=users).exists()


@pytest.mark.parametrize("level", LEVELS)
def test_the_house_bot_is_the_one_of_the_nearest_rating(player, wait, level):
    ana = player()
    Rating.objects.create(user=ana.user, ladder="escoba-2", mu=bot_skill("escoba-2", level).mu - 20, sigma=60)
    join(ana)
    wait(20)
    ana.post("/ranked/bots/")
    assert Seat.objects.get(user=None).bot == level
