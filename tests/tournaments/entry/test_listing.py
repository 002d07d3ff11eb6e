"""On a site where only some may list a tournament publicly, by every door."""

from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.notifications.wording import worded
from common.refusals import Refusal
from tests.access.table.admin import user_form
from tests.club import set_site
from tests.tournaments.building import fresh, make_tournament
from tournaments.engine import start
from tournaments.entry import publishing, recurrence
from tournaments.models import Tournament
from tournaments.seasons import acts

pytestmark = pytest.mark.django_db

NEW = "/tournaments/new/"


@pytest.fixture(autouse=True)
def _only_with_permission(db):
    set_site(listing="permitted")


def test_the_form_offers_a_private_one_until_staff_tick_the_box(submit, organiser, make_user):
    (host := Client()).force_login(make_user(is_staff=True, is_superuser=True))
    page = reverse("admin:accounts_user_change", args=[organiser.pk])
    assert "private" in submit(NEW, private=False)
    assert not submit(NEW)
    assert Tournament.objects.get().private

    assert 'name="may_list"' in host.get(page).text
    host.post(page, user_form("org", may_list="on"))
    assert not submit(NEW, name="Abierto")
    assert not Tournament.objects.get(name="Abierto").private
    host.post(page, user_form("org"))
    assert "private" in submit(NEW, private=False)


def test_no_other_door_lists_one(organiser):
    draft = make_tournament(organiser=organiser, status="draft")
    private = make_tournament(organiser=organiser, private=True)
    season = acts.create(by=organiser, terms={"name": "2027", "private": True})
    doors = [
        lambda: publishing.create(by=organiser, terms={"private": False}),
        lambda: publishing.publish(tournament_id=draft.pk, by=organiser),
        lambda: start.start(tournament_id=draft.pk, by=organiser),
        lambda: publishing.edit(tournament_id=private.pk, by=organiser, terms={"private": False}),
        lambda: acts.create(by=organiser, terms={"name": "2028", "private": False}),
        lambda: acts.edit(season_id=season.pk, by=organiser, terms={"private": False}),
    ]
    for door in doors:
        with pytest.raises(Refusal, match="permission"):
            door()
    assert (fresh(draft).status, fresh(private).private) == ("draft", True)


def test_what_was_listed_stays_so_but_is_not_followed_by_another(submit, organiser):
    listed = make_tournament(organiser=organiser, starts_at=timezone.now() + timedelta(days=2))
    assert not submit(reverse("tournaments:edit", args=[listed.pk]), venue="El bar")
    assert not fresh(listed).private

    Tournament.objects.update(recurs="weekly", starts_at=timezone.now() - timedelta(days=1))
    recurrence.publish_next(listed.pk)
    assert Tournament.objects.get().recurs == ""
    assert "permission" in worded(organiser.notifications.all())[0][1]
    assert not submit(reverse("tournaments:repeat", args=[listed.pk]))
    assert Tournament.objects.exclude(pk=listed.pk).get().private
