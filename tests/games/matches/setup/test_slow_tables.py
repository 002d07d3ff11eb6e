from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone

from accounts.guests import forget_idle_guests
from accounts.models import User
from common.refusals import Refusal
from games.matches.models import Clock, ClockPreset, MatchTarget, NoClock, SlowClock
from games.matches.play.leaving import resign
from games.matches.setup import hosting, offer, seating
from games.matches.setup.entitlement import MAX_SLOW_MATCHES
from games.web.matchmaking import queueing
from games.web.matchmaking.models import Lapse
from tests.tables import fresh, start_match
from tournaments.engine.matches import busy

pytestmark = pytest.mark.django_db

SLOW = {"clock": SlowClock(3), "ranked": True}


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"clock": SlowClock(2)}, "one of these: 1, 3"),
        ({"clock": SlowClock(7)}, "one of these: 1, 3"),
        ({"clock": NoClock(), "ranked": True}, "can't be ranked"),
        (SLOW | {"options": {"target": 21}}, "ranked slow match needs one of these targets: 1, 11"),
        ({"ranked": True, "options": {"target": 1}}, "ranked match needs one of these targets: 21"),
    ],
)
def test_what_is_not_on_offer_is_refused(users, asked, cause):
    ClockPreset.objects.filter(days=7).update(enabled=False)
    with pytest.raises(Refusal, match=cause):
        seating.open_table(host=users[0], game="escoba", **asked)


def test_the_default_clock_is_never_a_slow_one():
    ClockPreset.objects.filter(pace="live").delete()
    assert offer.default_clock() == Clock()


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"pace": "slow"}, "needs this"),
        ({"pace": "slow", "days": 1, "turn_seconds": 30}, "Leave this empty"),
        ({"pace": "slow", "days": 1, "enabled": "on", "is_default": "on"}, "must be a live clock"),
        ({"pace": "slow", "days": 3}, "already exists"),
        ({"pace": "none"}, "untimed clock already"),
        ({"pace": "live", "turn_seconds": 30}, "needs this"),
    ],
)
def test_staff_are_told_what_is_wrong_with_a_clock(admin_client, form, cause):
    ClockPreset.objects.filter(days=1).delete()
    assert cause in admin_client.post("/admin/matches/clockpreset/add/", form).text
    admin_client.post("/admin/matches/clockpreset/add/", {"pace": "slow", "days": 1, "enabled": "on"})
    assert offer.checked_clock(SlowClock(1)) == SlowClock(1)


def _log_deletion(staff):
    kind = ContentType.objects.get_for_model(MatchTarget)
    LogEntry.objects.create(user=staff, content_type=kind, object_repr="Escoba: 11", action_flag=DELETION)


def _escoba():
    return MatchTarget.objects.filter(game="escoba")


@pytest.mark.parametrize(
    ("staff_did", "enabled", "ranked_slow"),
    [
        (lambda staff: None, [1, 11, 15, 21], [1, 11]),
        (_log_deletion, [1, 15, 21], [1]),
        (lambda staff: _escoba().create(game="escoba", value=1, enabled=False), [11, 15, 21], [11]),
        (lambda staff: _escoba().update(is_default=False), [1, 11, 15, 21], [1, 11]),
        (lambda staff: _escoba().update(ranked=False), [1, 11, 15, 21], []),
        (lambda staff: _escoba().update(enabled=False, is_default=False), [], []),
        (lambda staff: _escoba().delete(), [], []),
    ],
)
def test_the_upgrade_undoes_nothing_that_staff_did(make_user, staff_did, enabled, ranked_slow):
    ClockPreset.objects.exclude(pace="live").delete()
    _escoba().exclude(value=21).delete()
    staff_did(make_user())
    import_module("games.matches.migrations.0011_first_slow_presets").add_presets(apps, None)

    assert [each.value for each in _escoba() if each.enabled] == enabled
    assert [each.value for each in _escoba() if each.ranked_slow] == ranked_slow
    assert not enabled or offer.checked_options("escoba", None, ranked=False)["target"] == 21


def test_slow_and_live_ranked_play_leave_each_other_alone(users, django_capture_on_commit_callbacks):
    ana, luis, marta, _ = users
    with django_capture_on_commit_callbacks(execute=True):
        live = seating.open_table(host=ana, game="escoba", ranked=True)
        waiting = seating.open_table(host=ana, game="escoba", **SLOW)
        slow = start_match([ana, luis], **SLOW)
        assert not busy.among([ana.pk, luis.pk])
        queueing.check_may_queue(ana)
        seating.join(match_id=live.pk, user=luis)
        assert fresh(waiting).status == "open"
        seating.join(match_id=waiting.pk, user=marta)
        resign(match_id=slow.pk, user_id=ana.pk)
    assert [fresh(each).status for each in (live, waiting, slow)] == ["starting", "starting", "finished"]
    assert ana.ratings.get().ladder == "escoba-2"
    assert not Lapse.objects.exists()


def test_slow_matches_have_a_limit_of_their_own(users, settings):
    settings.TABLES_PER_USER = 1
    for _ in range(MAX_SLOW_MATCHES):
        seating.open_table(host=users[0], game="escoba", **SLOW)
    with pytest.raises(Refusal, match="slow matches: the limit is 50"):
        seating.open_table(host=users[0], game="escoba", **SLOW)
    queueing.check_may_queue(users[0])


def test_bots_deal_a_slow_table_whose_host_is_ready(users):
    match = seating.open_table(host=users[0], game="escoba", clock=SlowClock(1))
    seating.get_ready(match_id=match.pk, user_id=users[0].pk, cut="a")
    hosting.fill_with_bots(match_id=match.pk, user=users[0], level="random")
    assert fresh(match).status == "playing"


def test_an_idle_guest_is_kept_until_their_slow_match_ends(make_user):
    guest = make_user(is_guest=True, last_login=timezone.now() - timedelta(days=31))
    match = start_match([guest], bots=["random"], clock=SlowClock(7))
    forget_idle_guests()
    assert User.objects.get(pk=guest.pk).is_active
    resign(match_id=match.pk, user_id=guest.pk)
    forget_idle_guests()
    assert not User.objects.filter(pk=guest.pk).exists()


def test_a_guest_who_keeps_coming_back_keeps_their_session(client):
    table = client.post("/play/escoba/bots/").url
    User.objects.update(last_login=timezone.now() - timedelta(days=29))
    assert client.get(table).cookies["sessionid"]["max-age"] == 30 * 86400
    assert User.objects.get().last_login > timezone.now() - timedelta(days=1)
    assert "sessionid" not in client.get(table).cookies
