"""Changing a player's name, by their own choice or the staff's."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import presence
from accounts.models import FormerName, HeldName, User
from accounts.models.users import fill_in_skeletons, lock_names
from accounts.names import fold, is_well_formed, skeleton
from accounts.preferences import as_read_by
from accounts.renaming.display import HIDDEN_NAME, check_display_name, tidy
from common.ratelimit import DAY, Rate
from common.refusals import Refusal

STAFF_CHOICE_STANDS_FOR = timedelta(days=30)
NAME_CHANGES = Rate("names", 5, DAY, gettext_lazy("You can change your display name %(limit)s times a day."))

#: Sent inside the transaction, with the `user` as they are about to be saved, and as they were `before`.
#: A receiver rewrites its stored copies, and tells the pages that are open.
renamed = Signal()


def choose_display_name(user: User, typed: str) -> None:
    """With none, they go by their user name again."""
    name = tidy(typed)
    with _changing(user):
        name = "" if name == user.username else name
        if name == user.display_name:
            return
        _check_staff_have_not_chosen(user)
        if name:
            check_display_name(user, name)
            NAME_CHANGES.spend(user.pk)
        _store(user, user.username, name)


def rename(user: User, typed: str) -> int:
    """For staff. Both names go, unless the new one is the user name. Gives the id that `restore` takes."""
    name = tidy(typed)
    with _changing(user):
        if name == str(user):
            raise Refusal("name_taken", _("That is their name already."))
        if name == user.username:
            return _take_away(user, name, "")
        check_display_name(user, name)
        username = _free_username(user, name)
        return _take_away(user, username, "" if name == username else name)


def hide(user: User) -> int:
    """For staff: the player gets a name such as "Player-4821". Gives the id that `restore` takes."""
    with as_read_by(user):
        pattern = _(HIDDEN_NAME)
    with _changing(user):
        numbers = (secrets.choice(range(10**digits, 10 ** (digits + 1))) for digits in count(3))
        names = (pattern % {"number": number} for number in numbers)
        return _take_away(user, next(name for name in names if _is_free(user, name)), "")


def restore(user: User, former_id: int) -> None:
    """Undoes a `rename` or a `hide`. Nobody can have taken the old names meanwhile."""
    with _changing(user):
        former = user.former_names.order_by("pk").last()
        if former is None or former.pk != former_id:
            raise Refusal("stale", _("This name has been changed again since. Undo that first."))
        former.delete()
        _store(user, former.username, former.display_name)


def who_logs_in_as(name: str) -> User | None:
    """A player may not know yet that staff have renamed them, and their browser remembers the old name."""
    if user := User.known_as(name).first():
        return user
    formers = FormerName.objects.filter(name_skeleton__in=[skeleton(name), ""]).select_related("user")
    return next((each.user for each in formers if fold(each.username) == fold(name)), None)


@contextmanager
def _changing(user: User) -> Iterator[None]:
    fill_in_skeletons()
    with transaction.atomic():
        user.refresh_from_db(from_queryset=User.objects.select_for_update(no_key=True))
        if user.is_deleted:
            raise Refusal("not_found", _("No player has that name."))
        lock_names()
        yield


def _check_staff_have_not_chosen(user: User) -> None:
    if last := user.former_names.filter(created_at__gt=timezone.now() - STAFF_CHOICE_STANDS_FOR).last():
        day = date_format(timezone.localtime(last.created_at + STAFF_CHOICE_STANDS_FOR), "DATE_FORMAT")
        message = _("The staff changed your name, so you can't choose another until %(day)s.")
        raise Refusal("forbidden", message % {"day": day})


def _free_username(user: User, name: str) -> str:
    """ "Ana María" is at the address of "Ana_María"."""
    username = User.normalize_username(re.sub(r"[^\w.-]+", "_", name))
    if not (is_well_formed(username) and _is_free(user, username)):
        raise Refusal("name_taken", _("Choose a name that is less like the one they have."))
    return username


def _is_free(user: User, name: str) -> bool:
    return not (user.would_pass_as_another(name) or HeldName.is_held(name))


def _take_away(user: User, username: str, display_name: str) -> int:
    """What the player keeps is not barred, though it is noted for an undo."""
    kept = {skeleton(username), skeleton(display_name)}
    gone = [shape if shape not in kept else "" for shape in (skeleton(user.username), user.display_skeleton)]
    former = user.former_names.create(
        username=user.username,
        display_name=user.display_name,
        name_skeleton=gone[0],
        display_skeleton=gone[1],
    )
    _store(user, username, display_name)
    return former.pk


def _store(user: User, username: str, display_name: str) -> None:
    before = User(username=user.username, display_name=user.display_name)
    user.username, user.display_name, user.display_skeleton = username, display_name, skeleton(display_name)
    # First, since writing a user name holds up whoever refers to the row, and they may hold a tournament.
    renamed.send(User, user=user, before=before)
    user.save(update_fields=["username", "display_name", "display_skeleton"])
    old, new = (f"/@{each.username}/" for each in (before, user))
    user.reports.filter(page=old).update(page=new)
    transaction.on_commit(presence.listed_here.forget)
