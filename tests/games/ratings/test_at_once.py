from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

from django.db import connection

from games.ratings.audit import problems
from games.ratings.models import Rating, Result
from games.ratings.rate import Player, Side, rate


def test_matches_that_finish_together_are_each_rated_once(site, make_user):
    users = [make_user() for _ in range(4)]
    ladder = f"ladder-{users[0].pk}"

    def finish(order):
        sides = [Side(players=(Player(seat=n, user_id=u.pk),), place=n + 1) for n, u in enumerate(order)]
        try:
            rate(key="-".join(user.username for user in order), ladder=ladder, sides=sides)
        finally:
            connection.close()

    # Every order of the same newcomers, which is what would deadlock, and each match twice.
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(finish, [order for order in permutations(users) for _ in range(2)]))

    assert [user.ratings.get(ladder=ladder).matches for user in users] == [24] * 4
    assert list(problems()) == []

    # The site is shared, and its audit would find ratings that no match accounts for.
    Result.objects.filter(ladder=ladder).delete()
    Rating.objects.filter(ladder=ladder).delete()
