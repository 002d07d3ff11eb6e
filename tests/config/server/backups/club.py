"""A club's site on SQLite, as it stood an hour ago. Run as a program, it fills the data folder."""

import json
from datetime import timedelta

from django.core.management import call_command
from django.test import Client

AN_HOUR = 3600
EARLIER_OUTAGES = timedelta(days=1, seconds=2, microseconds=3)
AWKWARD = 'Ñandú 🃏 \\N \\u0000 "dos"\ttab\nline'


def fill():
    from django.contrib.auth.models import Group, Permission
    from django.contrib.contenttypes.models import ContentType

    from accounts.following import follow
    from accounts.models import User
    from accounts.notifications.choices import choose
    from accounts.notifications.delivery import push_keys
    from accounts.notifications.delivery.models import Device
    from accounts.tokens import issue_token
    from games.chat.models import Line
    from games.matches.models import Heartbeats, Match, MatchTarget, SlowClock
    from games.matches.play.leaving import resign
    from games.web.profiles.counting import count_waiting
    from tests.tables import let_time_pass, play_out, play_turn, start_match
    from tests.tournaments.building import make_tournament
    from tournaments.engine.advance import advance

    call_command("migrate", verbosity=0)
    # What migrations seed is not what a new database would get: here the ids differ, and a row is gone.
    ContentType.objects.filter(model="report").delete()
    call_command("migrate", verbosity=0)
    MatchTarget.objects.filter(is_default=False).earliest("pk").delete()

    ana, luis, eva, paco = (User.objects.create(username=name) for name in ("Ana", "Luis", "Eva", "Paco"))
    Group.objects.create(name="Junta").permissions.add(Permission.objects.get(codename="change_report"))
    eva.groups.add(Group.objects.get())
    gone = User.objects.create(username="gone").pk
    User.objects.filter(pk=gone).delete()

    play_out(start_match([ana, luis], ranked=True))
    resign(match_id=start_match([ana, eva], "mentiroso", ranked=True).pk, user_id=eva.pk)
    count_waiting()
    make_tournament("swiss", [AWKWARD, "Bea", "Cris", "Dani"], organiser=eva, rounds_played=9)
    advance(make_tournament("knockout", [eva, paco], online=True, organiser=ana).pk)
    live = play_turn(play_turn(start_match([ana, luis], ranked=True)))
    Line.objects.create(room=live.pk, author=ana, spectator=False, text=AWKWARD)
    slow = play_turn(start_match([eva, paco], clock=SlowClock(3)))
    follow(follower=ana, followed=luis)
    choose(ana, {("your_turn", "mail"): False})
    Device.objects.create(user=luis, endpoint="gone", p256dh="key", auth="secret", cookie="a", login="b")
    let_time_pass(AN_HOUR, site_up=False)
    # Each database stores a length of time in its own way.
    Heartbeats.objects.update(downtime=EARLIER_OUTAGES)
    Match.objects.filter(pk=slow.pk).update(credited=EARLIER_OUTAGES)

    browser = Client()
    browser.force_login(ana)
    return {
        "live": live.pk,
        "slow": slow.pk,
        "push_key": push_keys.public_key(),
        "tokens": [issue_token(ana), issue_token(luis)],
        "cookies": {name: cookie.value for name, cookie in browser.cookies.items()},
        "deleted_user": gone,
    }


if __name__ == "__main__":
    import django

    django.setup()
    facts = fill()
    call_command("backup")
    print(json.dumps(facts))
