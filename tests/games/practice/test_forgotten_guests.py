"""What a guest leaves of playing alone, once nobody can come back as them."""

import pytest
from django.utils import timezone

from accounts.guests import KEPT_FOR, forget_idle_guests
from accounts.models import User
from games.matches.play.leaving import resign
from games.practice.models import Mistake
from games.web.deals import daily, friends
from games.web.deals.models import DailyTry, SentDeal, SentTry
from games.web.lobby.models import LastChoices
from tests.mistakes import review, with_a_missed_escoba

pytestmark = pytest.mark.django_db


def test_of_a_guest_whom_anothers_history_keeps_only_the_deal_that_friends_played_stays(make_user):
    guest, luis = make_user(is_guest=True), make_user()
    reviewed, not_yet = (with_a_missed_escoba(guest, luis)[0] for _ in range(2))
    review(reviewed)
    LastChoices.objects.create(user=guest, game="escoba", ranked=False, choices={})
    friends_try = friends.play(friends.send(reviewed, guest), make_user())
    resign(match_id=daily.start(guest).pk, user_id=guest.pk)
    User.objects.filter(pk=guest.pk).update(last_login=timezone.now() - 2 * KEPT_FOR)

    forget_idle_guests()
    review(not_yet)
    resign(match_id=friends_try.pk, user_id=friends_try.seated[0].user_id)

    assert not User.objects.get(pk=guest.pk).is_active
    kept = [model for model in (DailyTry, SentDeal, SentTry, LastChoices, Mistake) if model.objects.exists()]
    assert kept == [SentDeal, SentTry]
