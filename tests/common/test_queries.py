from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from common.queries import by_key, prepared

pytestmark = pytest.mark.django_db


def joined(since, name):
    users = User.objects.filter(date_joined__gt=since, is_active=True).order_by("pk")
    return (users if name is None else users.filter(username=name)).values_list(
        "username", "is_guest", "date_joined"
    )


def test_it_gives_what_the_orm_gives_for_each_calls_own_arguments(make_user):
    now, query = timezone.now(), prepared(joined)
    for days, name in enumerate(["ana", "luis", "pepe"]):
        make_user(name, date_joined=now - timedelta(days=days))
    for hours, name, count in [(1, None, 1), (99, None, 3), (99, "luis", 1), (1, "luis", 0), (1, "ana", 1)]:
        since = now - timedelta(hours=hours)
        assert query(since, name) == list(joined(since, name))
        assert len(query(since, name)) == count


def test_a_row_read_by_its_key_has_what_the_orm_gives(make_user):
    key = make_user("ana", language="es").pk
    found, expected = by_key(User, key), User.objects.filter(pk=key).values().get()
    assert {name: getattr(found, name) for name in expected} == expected
    with pytest.raises(User.DoesNotExist):
        by_key(User, key + 1)


def test_a_relation_gives_no_user_from_outside_it(make_user):
    ana, staff = make_user("ana"), Group.objects.create(name="Outsiders")
    assert User.objects.get(pk=ana.pk) == ana
    with pytest.raises(User.DoesNotExist):
        staff.user_set.get(pk=ana.pk)
