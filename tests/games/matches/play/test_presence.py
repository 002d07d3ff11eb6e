from datetime import timedelta

from django.utils import timezone

from games.matches.models import Visit
from games.matches.play import presence
from games.matches.play.changes import locked
from games.matches.play.leaving import resign
from tests.tables import fresh, start_match


def test_a_seat_is_present_until_its_last_tab_closes(users):
    match = start_match(users[:2])
    for tab in ("one", "two"):
        presence.arrive(match_id=match.id, user_id=users[0].pk, channel=tab)
    seen = []
    for tab in ("one", "two"):
        presence.depart(channel=tab)
        seen.append(fresh(match).chairs[0].present)

    assert seen == [True, False]
    assert fresh(match).version == match.version


def test_the_visits_of_a_dead_process_are_forgotten(users):
    match = start_match(users[:2])
    for user, channel in zip(users, ["alive", "dead"], strict=False):
        presence.arrive(match_id=match.id, user_id=user.pk, channel=channel)
    Visit.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert presence.keep_fresh(["alive"]) == set()
    presence.forget_lost_visits()

    assert [seat.present for seat in fresh(match).seated] == [True, False]
    assert presence.keep_fresh(["alive", "dead"]) == {"dead"}


def test_leaving_a_match_as_it_is_deleted_is_no_error(users, monkeypatch):
    match = start_match(users[:2])
    presence.arrive(match_id=match.id, user_id=users[0].pk, channel="tab")

    def deleted_first(match_id):
        match.delete()
        return locked(match_id)

    monkeypatch.setattr(presence, "locked", deleted_first)
    presence.depart(channel="tab")
    assert not Visit.objects.exists()


def test_visits_end_with_their_match(users):
    match, other = start_match(users[:2]), start_match(users[:2])
    for each in (match, other):
        presence.arrive(match_id=each.id, user_id=users[0].pk, channel=each.id)
    resign(match_id=match.id, user_id=users[1].pk)
    presence.arrive(match_id=match.id, user_id=users[1].pk, channel="late")

    assert list(Visit.objects.values_list("channel", flat=True)) == [other.id]
