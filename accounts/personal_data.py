"""Taking one's data away, and deleting it. Each part that stores something about a user joins both."""

import json
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO, TextIOWrapper
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.core.serializers.json import DjangoJSONEncoder
from django.dispatch import Signal

from accounts.models import User
from accounts.moderation import one_at_a_time

Section = Callable[[User], Iterable[Mapping[str, Any]]]

#: Sent with `user` inside the transaction that deletes an account, while it still has its name.
#: The user's row stays, so nothing cascades: a receiver deletes what is that user's alone.
deleting_account = Signal()

_sections: dict[str, Section] = {}


def exported(name: str) -> Callable[[Section], Section]:
    """Decorates a function that gives a user's rows, which become `name`.json in the export."""

    def register(section: Section) -> Section:
        _sections[name] = section
        return section

    return register


def export(user: User) -> bytes:
    """A ZIP of JSON lists, compressed row by row so that a long history is never whole in memory."""
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, section in sorted(_sections.items()):
            with TextIOWrapper(archive.open(f"{name}.json", "w"), encoding="utf-8") as file:
                file.write("[")
                for number, row in enumerate(section(user)):
                    file.write(",\n" if number else "\n")
                    file.write(json.dumps(row, cls=DjangoJSONEncoder, ensure_ascii=False))
                file.write("\n]\n")
    return packed.getvalue()


def delete_account(user: User) -> None:
    """Leaves a nameless row, which the opponents' matches and ratings go on referring to."""
    with one_at_a_time(user):
        # First, so that what one part does, such as resigning, makes no other store something new.
        User.objects.filter(pk=user.pk).update(is_deleted=True)
        deleting_account.send(User, user=user)
        for rows in (user.tokens, user.blocks, user.blocked_by, user.reports):
            rows.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        user.reports_made.update(reporter=None)
        user.groups.clear()
        user.user_permissions.clear()
        # A new row over the old one forgets every field. No name can have a space, so this one is free.
        nameless = User(pk=user.pk, username=f"deleted {user.pk}", is_deleted=True, is_active=False)
        nameless.set_unusable_password()
        nameless.save(force_update=True)
        about = {"content_type__app_label": "accounts", "content_type__model": "user", "object_id": user.pk}
        LogEntry.objects.filter(**about).update(object_repr=nameless.username)


@exported("account")
def _account(user: User) -> Iterable[Mapping[str, Any]]:
    fields = ["username", "first_name", "last_name", "email", "language", "time_zone", "is_bot"]
    yield {name: getattr(user, name) for name in [*fields, "is_staff", "date_joined", "last_login"]}


@exported("tokens")
def _tokens(user: User) -> Iterable[Mapping[str, Any]]:
    return user.tokens.order_by("pk").values("name", "created_at")


@exported("blocks")
def _blocks(user: User) -> Iterable[Mapping[str, Any]]:
    for block in user.blocks.select_related("blocked").order_by("pk"):
        yield {"player": str(block.blocked), "created_at": block.created_at}


@exported("reports")
def _reports(user: User) -> Iterable[Mapping[str, Any]]:
    """Only those that the user made: one about them would give away who sent it."""
    for report in user.reports_made.select_related("reported").order_by("pk"):
        facts = {name: getattr(report, name) for name in ("reason", "note", "page", "created_at")}
        yield {"player": str(report.reported), **facts}
