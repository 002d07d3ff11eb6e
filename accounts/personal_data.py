"""Taking one's data away, and deleting it. Each part that stores something about a user joins both."""

import json
from collections.abc import Callable, Iterable, Mapping
from io import BytesIO, TextIOWrapper
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q
from django.dispatch import Signal

from accounts.models import HeldName, Report, User
from accounts.models.users import one_at_a_time
from accounts.moderation.forgetting import take_name_from_log
from accounts.names import without_name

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
    """Leaves a nameless row, which opponents' matches, reports and blocks go on referring to."""
    sessions = _sessions_of(user)  # slow, so ahead of the transaction
    with one_at_a_time(user):
        # First, so that what one part does, such as resigning, makes no other store something new.
        User.objects.filter(pk=user.pk).update(is_deleted=True)
        deleting_account.send(User, user=user)
        for rows in (user.tokens, user.blocks, user.follows, user.followed_by):
            rows.all().delete()
        EmailAddress.objects.filter(user=user).delete()
        Session.objects.filter(pk__in=sessions).delete()
        _take_name_from_reports(user)
        take_name_from_log(user)
        for name in user.all_names:
            HeldName.hold(name)
        user.former_names.all().delete()
        user.groups.clear()
        user.user_permissions.clear()
        # A new row over the old one forgets every field. No name can have a space, so this one is free.
        nameless = User(pk=user.pk, username=f"deleted {user.pk}", is_deleted=True, is_active=False)
        nameless.set_unusable_password()
        nameless.save(force_update=True)
        about = {"content_type__app_label": "accounts", "content_type__model": "user", "object_id": user.pk}
        LogEntry.objects.filter(**about).update(object_repr=nameless.username, change_message="")


def _sessions_of(user: User) -> list[str]:
    """allauth notes in a session the name or email that was typed, even if the account was then closed."""

    names = set(user.all_names)

    def is_theirs(data: dict[str, Any]) -> bool:
        typed = {login.get("username") for login in data.get("account_authentication_methods", ())}
        return data.get(SESSION_KEY) == str(user.pk) or bool(names & typed)

    return [session.pk for session in Session.objects.iterator() if is_theirs(session.get_decoded())]


def _take_name_from_reports(user: User) -> None:
    """Only from their own. Or taking an insult for a name, and leaving, would blank it in everyone's."""
    for report in Report.objects.filter(Q(reported=user) | Q(reporter=user)):
        for name in user.all_names:
            report.note = without_name(report.note, name)
            report.evidence = without_name(report.evidence, name)
        report.save(update_fields=["note", "evidence"])
    user.reports.filter(page__startswith="/@").update(page="")  # their profile
    user.reports_made.update(reporter=None)


@exported("account")
def _account(user: User) -> Iterable[Mapping[str, Any]]:
    fields = ["username", "first_name", "last_name", "email", "email_confirmed", "pending_email"]
    fields += ["language", "time_zone", "hides_presence", "is_bot", "is_staff", "date_joined", "last_login"]
    fields += ["browser_language", "browser_time_zone", "display_name"]
    yield {name: getattr(user, name) for name in fields}


@exported("former_names")
def _former_names(user: User) -> Iterable[Mapping[str, Any]]:
    return user.former_names.order_by("pk").values("username", "display_name", "created_at")


@exported("tokens")
def _tokens(user: User) -> Iterable[Mapping[str, Any]]:
    return user.tokens.order_by("pk").values("name", "created_at")


@exported("blocks")
def _blocks(user: User) -> Iterable[Mapping[str, Any]]:
    for block in user.blocks.select_related("blocked").order_by("pk"):
        yield {"player": str(block.blocked), "created_at": block.created_at}


@exported("following")
def _following(user: User) -> Iterable[Mapping[str, Any]]:
    for follow in user.follows.select_related("followed").order_by("pk"):
        yield {"player": str(follow.followed), "created_at": follow.created_at}


@exported("reports")
def _reports(user: User) -> Iterable[Mapping[str, Any]]:
    """Only those that the user made: one about them would give away who sent it."""
    for report in user.reports_made.select_related("reported").order_by("pk"):
        facts = {name: getattr(report, name) for name in ("reason", "note", "page", "created_at")}
        yield {"player": str(report.reported), **facts}


@exported("moderation")
def _moderation(user: User) -> Iterable[Mapping[str, Any]]:
    """What staff did that concerns the user, without who did it or who reported."""
    fields = ["subject_kind", "remedy", "text", "reason", "created_at", "until", "ended_at", "undone"]
    yield from user.moderation_acts.order_by("pk").values(*fields)
