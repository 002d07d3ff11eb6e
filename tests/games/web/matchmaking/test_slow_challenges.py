import pytest

from accounts.moderation.blocks import block
from accounts.moderation.suspension import suspend
from accounts.notifications.wording import listing
from accounts.personal_data import delete_account
from accounts.presence import publish
from common.feeds import Reader
from common.refusals import Refusal
from games.matches.models import Match, NoClock, SlowClock
from games.matches.play.leaving import resign, stand_up
from games.matches.setup import hosting, seating
from games.matches.setup.rematch import decline, rematch
from games.web.matchmaking import slow_challenges, tasks
from games.web.matchmaking.feeds import CHALLENGES
from games.web.matchmaking.models import Invitation, Ticket
from tests.tables import fresh, start_match

DAY = 86400


@pytest.fixture
def ana(player):
    return player("ana")


@pytest.fixture
def jose(player):
    return player("José")


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def post(client, name="jose", **changes):
    form = {"name": name, "game": "escoba", "kind": "ranked", "pace": "slow", "days": 3, "target": 1}
    return client.post("/ranked/challenge/", form | changes)


def send(client, name="jose", **changes):
    assert post(client, name, **changes).status_code == 302
    return Invitation.objects.latest("pk")


def answer(client, challenge, how):
    return client.post(f"{challenge.get_absolute_url()}{how}/", follow=True)


def told(client):
    return [each["text"] for each in listing(client.user.pk) if each["kind"] != "your_turn"]


def listed(client):
    return CHALLENGES.html_for(Reader(client.user.pk))


def calls(client):
    return client.get("/lobby/calls/").json()


@pytest.mark.parametrize(
    ("terms", "clock"), [({}, SlowClock(3)), ({"pace": "none", "kind": "casual"}, NoClock())]
)
def test_it_waits_for_days_and_deals_without_its_sender(ana, jose, wait, terms, clock):
    table = post(ana, **terms).url
    challenge = Invitation.objects.get()
    assert table == challenge.match.get_absolute_url()
    seating.get_ready(match_id=challenge.match_id, user_id=ana.user.pk, cut="first")
    wait(6 * DAY)
    tasks.forget_the_past()
    assert "ana challenges you" in listed(jose)
    assert "You challenged José" in listed(ana)
    assert ["ana challenges you" in text for text in told(jose)] == [True]
    assert calls(jose) == {"html": "", "go": None}

    for _tap in range(2):
        assert answer(jose, challenge, "accept").redirect_chain[-1][0] == table
    assert calls(ana) == calls(jose) == {"html": "", "go": None}
    seating.get_ready(match_id=challenge.match_id, user_id=jose.user.pk, cut="second")
    match = fresh(challenge.match)
    assert (match.status, match.clock, match.private) == ("playing", clock, False)
    assert (match.options["target"], match.shuffle.cuts) == (1, ("first", "second"))
    assert (told(ana), told(jose)) == (["José accepted your challenge to Escoba."], [])
    assert listed(ana) == listed(jose) == ""


def test_nobody_else_can_have_the_seat(ana, jose, make_user):
    match = send(ana, kind="casual").match
    with pytest.raises(Refusal, match="kept for the player"):
        seating.join(match_id=match.pk, user=make_user())
    with pytest.raises(Refusal, match="kept for the player"):
        hosting.fill_with_bots(match_id=match.pk, user=ana.user, level="random")
    answer(ana, match.invitation, "accept")
    assert Invitation.objects.pending().exists()
    seating.join(match_id=match.pk, user=jose.user)
    assert Invitation.objects.get().answer == "accepted"
    stand_up(match_id=match.pk, user_id=jose.user.pk)
    assert fresh(match).status == "aborted"


ENDINGS = {
    "declined": lambda ana, jose, it: answer(jose, it, "decline"),
    "withdrawn": lambda ana, jose, it: answer(ana, it, "decline"),
    "table closed": lambda ana, jose, it: stand_up(match_id=it.match_id, user_id=ana.user.pk),
    "blocked by the sender": lambda ana, jose, it: block(blocker=ana.user, blocked=jose.user),
    "blocked by the recipient": lambda ana, jose, it: block(blocker=jose.user, blocked=ana.user),
    "sender suspended": lambda ana, jose, it: suspend(ana.user),
    "recipient suspended": lambda ana, jose, it: suspend(jose.user),
    "sender deleted": lambda ana, jose, it: delete_account(ana.user),
    "recipient deleted": lambda ana, jose, it: delete_account(jose.user),
}


@pytest.mark.parametrize("how", ENDINGS)
def test_its_table_and_its_notification_end_with_it(ana, jose, committing, how):
    challenge = send(ana)
    with committing():
        ENDINGS[how](ana, jose, challenge)
    assert fresh(challenge.match).status == "aborted"
    assert not Invitation.objects.pending().exists()
    assert not jose.user.notifications.exists()
    assert told(ana) == (["José declined your challenge to Escoba."] if how == "declined" else [])


def test_it_expires_after_a_week(ana, jose, wait, committing):
    challenge = send(ana)
    wait(7 * DAY)
    assert "expired without an answer" in answer(jose, challenge, "accept").text
    with pytest.raises(Refusal, match="expired"):
        seating.join(match_id=challenge.match_id, user=jose.user)
    with committing():
        tasks.forget_the_past()
    assert (fresh(challenge.match).status, told(jose)) == ("aborted", [])
    assert "expired without an answer" in ana.get(challenge.get_absolute_url()).text


def test_it_neither_withdraws_nor_gives_way_to_live_play(ana, jose, player, committing):
    luis = player("luis")
    with committing():
        ana.post("/ranked/", {"ladder": "escoba-2"})
        live = send(ana, "luis", pace="live")
        accepted, waiting = send(ana), send(ana, game="mentiroso")
        answer(jose, accepted, "accept")
        assert set(Invitation.objects.pending()) == {live, waiting}
        assert Ticket.objects.exists()
        send(ana, "luis", pace="live", game="mentiroso")
        answer(luis, Invitation.objects.latest("pk"), "accept")
    assert list(Invitation.objects.pending()) == [waiting]
    assert sorted(Match.objects.values_list("status", flat=True)) == ["open", "starting", "starting"]


def test_a_second_tap_sends_no_second_challenge(ana, jose):
    assert post(ana).url == post(ana).url != post(ana, days=7).url


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"name": "ana"}, "your own name"),
        ({"pace": "none"}, "be ranked"),
        ({"target": 21}, "one of these targets: 1, 11"),
        ({"days": 2}, "not on offer"),
    ],
)
def test_a_refusal_names_its_cause_and_opens_no_table(ana, jose, changes, cause):
    assert cause in post(ana, **changes).text
    assert not Match.objects.exists()


def test_its_limits(ana, jose, player, wait, monkeypatch):
    for _ in range(5):
        answer(ana, send(ana), "decline")
    assert "5 to a player" in post(ana).text
    send(ana, pace="live")
    wait(DAY)
    monkeypatch.setattr(slow_challenges, "MAX_WAITING", 2)
    send(ana)
    send(ana, days=1)
    assert "you can have 2 waiting" in post(ana, player().user.username).text


def test_a_live_challenge_is_in_the_inbox_while_it_lasts(ana, jose):
    challenge = send(ana, pace="live")
    assert told(jose) == ["ana challenges you to play Escoba right now."]
    answer(ana, challenge, "decline")
    assert told(jose) == []


def test_a_host_who_is_away_hears_who_sat_down(ana, jose):
    match = start_match([ana.user, jose.user], clock=SlowClock(1))
    assert (match.status, told(ana)) == ("playing", ["José sat down at your table of Escoba."])


@pytest.mark.parametrize("accepts", [True, False])
def test_a_rematch_keeps_the_pace_and_is_notified_until_it_is_answered(ana, jose, accepts):
    match = start_match([ana.user, jose.user], clock=SlowClock(7), ranked=True)
    resign(match_id=match.pk, user_id=ana.user.pk)
    again = rematch(match_id=match.pk, user=ana.user)
    assert (again.clock, again.ranked, again.options) == (SlowClock(7), True, match.options)
    assert "ana offers you a rematch of Escoba." in told(jose)
    lobby = jose.get("/").text
    assert "ana offers you a rematch</strong>" in lobby
    assert f'id="see-{match.pk}" href="{match.get_absolute_url()}"' in lobby
    both = CHALLENGES.read([Reader(user_id=each.user.pk) for each in (ana, jose)])
    assert [len(each) for each in both.values()] == [0, 1]
    (rematch if accepts else decline)(match_id=match.pk, user=jose.user)
    assert "offers you a rematch</strong>" not in jose.get("/").text
    assert "ana offers you a rematch of Escoba." not in told(jose)


@pytest.mark.parametrize("how", ["accept", "decline"])
@pytest.mark.parametrize("pace", ["live", "slow"])
def test_a_sender_who_watches_the_answer_come_is_not_notified_of_it(ana, jose, pace, how):
    publish("web", {ana.user.pk: (post(ana, pace=pace).url,)})
    answer(jose, Invitation.objects.get(), how)
    assert Invitation.objects.get().answer
    assert told(ana) == []


@pytest.mark.django_db
def test_the_lobby_folds_all_but_three_challenges(make_user):
    reader = make_user()
    for _ in range(5):
        slow_challenges.send(
            sender=make_user(), name=reader.username, game="escoba", ranked=False, clock=SlowClock(3)
        )
    shown, folded = CHALLENGES.html_for(Reader(reader.pk)).split("2 more challenges")
    assert (shown.count("challenges you"), folded.count("challenges you")) == (3, 2)


def test_one_stored_without_an_option_is_shown_and_is_not_sent_twice(ana, jose):
    challenge = send(ana)
    del challenge.match.options["bonuses"]
    challenge.match.save(update_fields=["options"])
    assert send(ana) == challenge
    assert "No bonuses" in ana.get(challenge.match.get_absolute_url()).text
    assert "ana challenges you" in listed(jose)
