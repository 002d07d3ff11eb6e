"""How much of a room's talk is kept, shown and quoted."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.moderation.blocks import WARY_FOR, block
from common.refusals import Refusal
from config.celery import app
from games.chat import complaints, hearing, speaking, tasks
from games.chat.models import DAYS_KEPT, Line, Room
from games.chat.phrases import PHRASES

pytestmark = pytest.mark.django_db

ROOM = Room(key="bar", page="/bar/", seats={}, over=False, phrases_only=False)


def said(author, *texts, **ago):
    when = timezone.now() - timedelta(**ago)
    Line.objects.bulk_create(
        Line(room=ROOM.key, author=author, spectator=True, text=text, said_at=when) for text in texts
    )


def test_old_lines_are_deleted_but_a_report_keeps_its_copy(make_user):
    ana, luis = make_user(), make_user()
    said(luis, "old insult", days=DAYS_KEPT, minutes=1)
    said(ana, *["chatter"] * 50, days=DAYS_KEPT, minutes=-1)
    complaints.report(room=ROOM, user=ana, other_id=luis.pk, reason="abuse", note="")
    app.tasks[app.conf.beat_schedule[tasks.forget_old_lines.name]["task"]]()

    assert [line.text for line in Line.objects.all()] == ["chatter"] * 50
    first, *rest = luis.reports.get().evidence.splitlines()
    assert first.endswith("“old insult”")
    assert len(rest) == complaints.EVIDENCE_LINES


def test_a_log_has_the_last_lines_and_costs_three_queries(make_user, django_assert_num_queries):
    ana = make_user()
    said(make_user(), *map(str, range(hearing.LOG_LENGTH + 5)))
    with django_assert_num_queries(3):
        log = hearing.log_message(ROOM, ana.pk)
    assert [int(line["text"]) for line in log["lines"]] == list(range(5, hearing.LOG_LENGTH + 5))


@pytest.mark.parametrize(("lines", "seconds"), speaking.LIMITS)
def test_each_rate_limit_is_stated_and_passes_with_time(make_user, lines, seconds):
    talker, rested = make_user(), make_user()
    said(talker, *["hola"] * lines, seconds=seconds // 10)
    with pytest.raises(Refusal, match=f"{lines} messages in {seconds} seconds"):
        speaking.say(room=ROOM, user=talker, text="more")
    said(rested, *["hola"] * lines, seconds=seconds)
    assert speaking.say(room=ROOM, user=rested, text="more").pk


def test_a_block_is_not_dodged_by_coming_back_as_someone_new(make_user):
    ana, pest, regular = make_user(), make_user(), make_user()
    block(blocker=ana, blocked=pest)
    newcomer = make_user(is_guest=True)

    def reaches_ana(author, **words):
        line = speaking.say(room=ROOM, user=author, **words)
        logged = line.pk in [heard["id"] for heard in hearing.log_message(ROOM, ana.pk)["lines"]]
        assert logged == (ana.pk not in hearing.kept_from(ROOM, line))
        return logged

    assert not reaches_ana(newcomer, text="It's me again")
    assert reaches_ana(newcomer, phrase=next(iter(PHRASES)))
    assert reaches_ana(regular, text="Hola")
    assert len(hearing.log_message(ROOM, regular.pk)["lines"]) == 3
    ana.blocks.update(created_at=timezone.now() - WARY_FOR)
    assert reaches_ana(newcomer, text="A day later")
