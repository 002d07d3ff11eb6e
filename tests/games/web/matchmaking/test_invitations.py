import pytest

from accounts.models import Block, User
from accounts.personal_data import deleting_account
from games.matches.models import Match
from games.matches.play.leaving import resign
from games.web.matchmaking import receivers, tasks
from games.web.matchmaking.models import Invitation, Ticket
from tests.feeds import led_to, pushed
from tests.tables import start_match


@pytest.fixture
def ana(player):
    return player("ana")


@pytest.fixture
def jose(player):
    return player("José")


def challenge(client, name="jose", kind="ranked", game="escoba"):
    return client.post("/ranked/challenge/", {"name": name, "game": game, "kind": kind})


def ask_partner(client, name="jose"):
    return client.post("/ranked/partner/escoba-pairs/", {"name": name})


def notices(client, at="/"):
    return client.get("/lobby/calls/", {"at": at}).json()


@pytest.mark.parametrize("kind", ["ranked", "casual"])
def test_an_accepted_challenge_takes_both_to_one_table(ana, jose, kind):
    page = challenge(ana, kind=kind, game="mentiroso").url
    assert f"ana challenges you to a {kind} match of Mentiroso." in notices(jose)["html"]
    invitation = Invitation.objects.get().pk
    assert pushed(ana.user, "invitation", invitation) == ""
    jose.post(f"{page}accept/"), jose.post(f"{page}accept/")
    match = Match.objects.get(game="mentiroso", ranked=kind == "ranked", status="starting")
    table = match.get_absolute_url()
    assert ana.get(led_to(pushed(ana.user, "invitation", invitation))).url == jose.get(page).url == table
    assert notices(ana)["go"] == table
    assert notices(ana, at=table) == {"html": "", "go": None}


@pytest.mark.parametrize("told", ["José said no", "was withdrawn", "expired"])
def test_a_challenge_that_is_over_says_why_and_cannot_be_accepted(ana, jose, wait, told):
    page = challenge(ana).url
    if told == "expired":
        wait(120)
    else:
        (ana if told == "was withdrawn" else jose).post(f"{page}decline/")
    jose.post(f"{page}accept/")
    assert told in ana.get(page).text
    assert (notices(jose)["html"], Match.objects.count()) == ("", 0)


def test_only_the_recipient_accepts_and_strangers_see_nothing(ana, jose, player):
    page, stranger = challenge(ana).url, player()
    ana.post(f"{page}accept/")
    assert stranger.get(page).status_code == 404
    assert {stranger.post(f"{page}{verb}/").status_code for verb in ("accept", "decline")} == {404}
    assert pushed(stranger.user, "invitation", Invitation.objects.get().pk) is None
    assert Invitation.objects.get().is_pending


@pytest.mark.parametrize("ask", [challenge, ask_partner])
@pytest.mark.parametrize(
    ("name", "fields", "told"),
    [
        ("<b>", {}, "No player is called “&lt;b&gt;”"),
        ("ANA", {}, "your own name"),
        ("eva", {"is_active": False}, "No player is called"),
        ("eva", {"is_sample": True}, "is a sample player"),
        ("eva", {"is_guest": True}, "is a guest"),
    ],
)
def test_who_cannot_be_asked(ana, make_user, ask, name, fields, told):
    make_user("eva", **fields)
    assert told in ask(ana, name).text
    assert not Invitation.objects.exists()


def test_a_guest_can_accept_a_casual_challenge(ana, player):
    guest = player("eva", is_guest=True)
    guest.post(f"{challenge(ana, 'eva', 'casual').url}accept/")
    assert Match.objects.get().seat_of(guest.user.pk)


def test_a_block_stops_invitations_even_those_already_sent(ana, jose):
    page = challenge(ana).url
    Block.objects.create(blocker=jose.user, blocked=ana.user)
    assert notices(jose)["html"] == ""
    assert "t play with ana" in jose.post(f"{page}accept/", follow=True).text
    assert "t play with José" in challenge(ana).text


@pytest.mark.parametrize("kind", ["ranked", "casual"])
def test_no_challenge_takes_a_player_from_a_ranked_match(ana, jose, make_user, kind):
    page = challenge(ana, kind=kind).url
    start_match([ana.user, make_user()], ranked=True)
    assert "t start a match right now" in jose.post(f"{page}accept/", follow=True).text
    assert Match.objects.count() == 1


def test_invitations_are_limited_in_all_and_to_one_player(ana, jose, make_user, wait):
    assert challenge(ana).url == challenge(ana).url
    for _ in range(3):
        jose.post(f"{challenge(ana).url}decline/")
    assert "too many invitations" in challenge(ana).text
    assert [challenge(ana, make_user().username).status_code for _ in range(8)] == [302] * 7 + [200]
    assert Invitation.objects.pending().count() == 1
    wait(600)
    assert challenge(ana).status_code == 302


def test_partners_are_paired_only_while_both_have_the_page_open(ana, jose, player):
    page = ask_partner(ana).url
    assert not Ticket.objects.exists()
    assert "Waiting for ana" in jose.post(f"{page}accept/", follow=True).text
    for _ in range(2):
        player().post("/ranked/", {"ladder": "escoba-pairs"})
    assert not Match.objects.exists()
    assert "José is waiting for you" in notices(ana)["html"]
    ana.get(page, follow=True)
    tasks.seat_everyone()
    match = Match.objects.get()
    assert sorted(match.seat_of(each.user.pk).number for each in (ana, jose)) in match.sides


@pytest.mark.parametrize("how", ["leaving", "blocking", "deleting"])
def test_a_pair_leaves_the_queue_together(ana, jose, how):
    jose.post(f"{ask_partner(ana).url}accept/")
    assert Ticket.objects.count() == 2
    if how == "leaving":
        ana.post("/ranked/leave/")
    elif how == "blocking":
        Block.objects.create(blocker=ana.user, blocked=jose.user)
        tasks.seat_everyone()
    else:
        assert [row["to"] for row in receivers.invitations(ana.user)] == ["José"]
        deleting_account.send(User, user=ana.user)
        assert not Invitation.objects.exists()
    assert not Ticket.objects.exists()


def test_a_partner_is_no_way_around_a_wait(ana, jose, make_user):
    resign(match_id=start_match([jose.user, make_user()], ranked=True).id, user_id=jose.user.pk)
    assert "You can play ranked again" in ask_partner(jose, "ana").text
    assert "t start a match right now" in ask_partner(ana).text


def test_asking_for_calls_costs_a_fixed_few_queries(client, ana, django_assert_num_queries):
    assert notices(client) == {"html": "", "go": None}
    with django_assert_num_queries(8):
        notices(ana)
