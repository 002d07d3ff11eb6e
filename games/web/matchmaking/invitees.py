"""Who can be asked to play."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from common.refusals import Refusal


def player_named(name: str, *, asking: User) -> User:
    user = User.known_as(name).filter(is_active=True).first()
    if user is None:
        raise Refusal("not_found", _("No player is called “%(name)s”.") % {"name": name})
    if user == asking:
        raise Refusal("yourself", _("That is your own name. Choose another player."))
    return user


def check_may_meet(*, asking: User, other: User, ranked: bool) -> None:
    name = {"name": other}
    if other.is_sample:
        raise Refusal("sample", _("%(name)s is a sample player, and can't answer.") % name)
    if not other.is_active or other.pk in kept_apart(asking.pk):
        raise Refusal("blocked", _("You can't play with %(name)s.") % name)
    if ranked and other.is_guest:
        raise Refusal("guest", _("%(name)s is a guest, and ranked matches need an account.") % name)
