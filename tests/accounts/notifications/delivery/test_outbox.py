import threading
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection, transaction

from accounts import presence
from accounts.models import User
from accounts.moderation.suspension import suspend
from accounts.notifications.choices import choose
from accounts.notifications.delivery import outbox
from accounts.notifications.delivery.models import Delivery
from accounts.notifications.delivery.night import after_the_night
from accounts.notifications.inbox import clear, mark_read
from config.server.monitoring import metrics
from tests.running_site import wait_until
from tests.stand_ins import PushService


def texts(device):
    return [push.data["text"] for push in device.pushes]


def test_with_nothing_to_do_it_is_one_query(db, django_assert_num_queries):
    with django_assert_num_queries(1):
        outbox.deliver()


def test_a_rolled_back_act_sends_nothing(tell, deliver, phone, mail_server):
    with transaction.atomic():
        tell(text="undone")
        transaction.set_rollback(True)
    tell(text="done", about="thing:2")
    deliver()
    assert (texts(phone), len(mail_server.mails)) == (["done"], 1)


OVERTAKEN = {
    "read": lambda ana: mark_read(ana.notifications.all()),
    "cleared": lambda ana: clear("thing:1"),
    "too late": lambda ana: ana.notifications.update(due_at=datetime(2027, 1, 15, 10, tzinfo=UTC)),
    "in sight": lambda ana: presence.publish("web", {ana.pk: ("/rules/escoba/",)}),
    "unwanted": lambda ana: choose(ana, {("news", "push"): False, ("news", "mail"): False}),
    "suspended": suspend,
}


@pytest.mark.parametrize("how", OVERTAKEN)
def test_what_is_overtaken_in_the_outbox_is_not_sent(how, ana, tell, deliver, phone, mail_server):
    tell()
    outbox.post()
    assert Delivery.objects.count() == 2
    OVERTAKEN[how](ana)
    deliver()
    assert (phone.pushes, mail_server.mails, Delivery.objects.count()) == ([], [], 0)


def test_only_the_newer_of_two_is_sent_and_another_page_is_no_matter(ana, tell, deliver, phone):
    presence.publish("web", {ana.pk: ("/",)})
    tell(text="older")
    outbox.post()
    tell(text="newer")
    deliver()
    assert texts(phone) == ["newer"]


@pytest.mark.parametrize(
    ("zone", "moment", "sent"),
    [
        ("Europe/Madrid", "2027-01-15 22:59+01:00", "2027-01-15 22:59+01:00"),
        ("Europe/Madrid", "2027-01-15 23:00+01:00", "2027-01-16 08:00+01:00"),
        ("Europe/Madrid", "2027-01-16 08:00+01:00", "2027-01-16 08:00+01:00"),
        ("Europe/Madrid", "2027-03-27 23:30+01:00", "2027-03-28 08:00+02:00"),
        ("Europe/Madrid", "2027-10-31 02:30+02:00", "2027-10-31 08:00+01:00"),
        ("Europe/Madrid", "2027-10-31 02:30+01:00", "2027-10-31 08:00+01:00"),
        # Here the clocks change at midnight.
        ("America/Santiago", "2026-09-05 23:30-04:00", "2026-09-06 08:00-03:00"),
        ("America/Santiago", "2026-04-04 23:30-03:00", "2026-04-05 08:00-04:00"),
    ],
)
def test_the_night_ends_at_eight_by_the_readers_clocks(zone, moment, sent):
    assert after_the_night(datetime.fromisoformat(moment), ZoneInfo(zone)) == datetime.fromisoformat(sent)


def test_only_what_cannot_wait_comes_at_night(ana, tell, deliver, phone, mail_server, time):
    User.objects.update(browser_time_zone="America/Mexico_City")  # five in the morning
    tell("news", "later")
    tell("alarm", "now", about="thing:2")
    deliver()
    time.passes(hours=2, minutes=59)
    deliver()
    assert (texts(phone), len(mail_server.mails)) == (["now"], 1)
    time.passes(minutes=1)
    deliver()
    assert (texts(phone), len(mail_server.mails)) == (["now", "later"], 2)


def test_an_early_deadline_cannot_wait_unless_it_is_fleeting(tell, deliver, phone, mail_server, time):
    tell(text="by day", due_at=time.now + timedelta(minutes=2))
    deliver()
    time.passes(hours=12)  # to midnight
    for hours in (0.1, 1, 9, 11):
        tell(text=f"at {hours}", about=f"at:{hours}", due_at=time.now + timedelta(hours=hours))
    deliver()
    assert (texts(phone), len(mail_server.mails)) == (["by day", "at 1", "at 9"], 2)


def test_a_retry_waits_for_the_morning_too(tell, deliver, phone, time):
    phone.answers.append((503, {}))
    tell()
    deliver()
    time.passes(hours=12)
    deliver()
    assert not phone.pushes
    time.passes(hours=8)
    deliver()
    assert phone.pushes


def test_turns_are_gathered_in_one_mail_and_the_next_keeps_its_distance(tell, deliver, mail_server, time):
    for number in range(3):
        tell("turn", f"match {number}", about=f"match:{number}")
        deliver()
        assert not mail_server.mails
        time.passes(minutes=5)
    clear("match:1")
    deliver()
    [mail] = mail_server.mails
    assert [f"match {number}" in mail.get_content() for number in range(3)] == [True, False, True]
    assert mail["Subject"] == "[Tapete] Your account (2)"

    tell("turn", about="match:4")
    deliver()
    for minutes, count in [(239, 1), (1, 2)]:
        time.passes(minutes=minutes)
        deliver()
        assert len(mail_server.mails) == count


def test_a_turn_is_not_pushed_to_someone_on_their_way_to_it(tell, deliver, phone, time):
    tell("turn", "arrived", about="match:1")
    tell("turn", "away", about="match:2")
    deliver()
    clear("match:1")
    time.passes(seconds=10)
    deliver()
    assert texts(phone) == ["away"]


def test_a_failure_is_retried_ever_more_slowly_and_then_given_up(
    ana, tell, deliver, phone, push_service, time, caplog
):
    other = push_service.device_of(ana)
    phone.answers += [(500, {})] * 99
    tell("alarm")
    deliver()
    found = {(each.name, each.samples[0].value) for each in metrics._outbox_metrics()}
    assert found == {("tapete_site_outbox_due", 0), ("tapete_site_outbox_failing", 1)}
    waits = []
    while waiting := Delivery.objects.first():
        waits.append((waiting.due_at - time.now) / timedelta(minutes=1))
        time.now = waiting.due_at
        deliver()
    assert waits == [2**n for n in range(11)]
    assert (len(other.pushes), push_service.requests) == (1, 13)
    assert "HTTP 500" in caplog.text
    assert "Gave up" in caplog.text
    assert ana.notifications.exists()


def test_what_hangs_delays_nothing_else_and_holds_no_transaction(ana, tell, phone, push_service, mail_server):
    with PushService() as working:
        laptop = working.device_of(ana)
        push_service.hold()
        mail_server.hold()
        for number in range(5):
            tell(about=f"thing:{number}")
        outbox.deliver()
        wait_until(lambda: (len(laptop.pushes), push_service.held, mail_server.held) == (5, 3, 1))
    with transaction.atomic():  # on SQLite, this alone would wait for any other
        assert Delivery.objects.select_for_update().filter(claimed=True)
    push_service.release()
    mail_server.release()
    wait_until(lambda: set(Delivery.objects.values_list("failures", flat=True)) == {1})
    assert (len(phone.pushes), len(mail_server.mails), Delivery.objects.count()) == (2, 4, 4)


def test_workers_side_by_side_send_each_once(tell, deliver, phone, mail_server, time):
    for number in range(8):
        tell("news", str(number), about=f"thing:{number}")
        tell("turn", str(number), about=f"match:{number}")

    def work():
        deliver()
        connection.close()

    for _ in range(2):
        workers = [threading.Thread(target=work) for _ in range(3)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()
        time.passes(minutes=15)
    assert sorted(texts(phone)) == sorted("01234567" * 2)
    assert len(mail_server.mails) == 8 + 1
