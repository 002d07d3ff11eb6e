"""Following players. Nobody is told who follows them."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.models.users import one_at_a_time
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal

MAX_FOLLOWED = 200


def findable_by(user_id: int | None) -> QuerySet[User]:
    """The other members whom this user may search for and follow. None is a visitor."""
    members = User.objects.filter(is_active=True, is_guest=False)
    return members.exclude(pk__in={user_id, *kept_apart(user_id)}) if user_id else members


def followed_by(user: User) -> QuerySet[User]:
    """Someone who is suspended is left out until they are restored."""
    return findable_by(user.pk).filter(followed_by__follower=user)


def follow(*, follower: User, followed: User) -> None:
    first, second = sorted([follower, followed], key=lambda user: user.pk)
    with one_at_a_time(first), one_at_a_time(second):  # so that neither blocks the other meanwhile
        if not findable_by(follower.pk).filter(pk=followed.pk).exists():
            raise Refusal("forbidden", _("You can't follow this player."))
        if followed_by(follower).exclude(pk=followed.pk).count() >= MAX_FOLLOWED:
            message = _("You can follow at most %(limit)s players. Unfollow someone first.")
            raise Refusal("too_many", message % {"limit": MAX_FOLLOWED})
        follower.follows.get_or_create(followed=followed)


def unfollow(*, follower: User, followed: User) -> None:
    follower.follows.filter(followed=followed).delete()
