"""API tokens: shown once, and stored as a hash."""

import hashlib
import secrets

from django.utils.translation import gettext as _

from accounts.models import Token, User
from accounts.models.users import one_at_a_time
from common.queries import Columns, fetch
from common.refusals import Refusal

MAX_TOKENS = 10

_TOKEN = Columns(Token)
_USER = Columns(User, after=_TOKEN)
_FIND = f"""
    SELECT {_TOKEN}, {_USER} FROM {_TOKEN.table} JOIN {_USER.table} ON {_USER.table}.id = user_id
    WHERE digest = %s AND is_active AND NOT is_sample
"""


def issue_token(user: User, *, name: str = "") -> str:
    # The prefix lets people and secret scanners recognise one, and keeps a "-" from leading.
    text = f"tapete_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(text))
    return text


def issue_own_token(user: User, *, name: str) -> str:
    """One that users make for themselves, within limits. Sending the form twice makes one."""
    with one_at_a_time(user):
        if user.tokens.filter(name=name).exists():
            raise Refusal("taken", _("You already have a token with that name."))
        if user.tokens.count() >= MAX_TOKENS:
            message = _("You can have at most %(limit)s tokens. Revoke one first.")
            raise Refusal("too_many", message % {"limit": MAX_TOKENS})
        return issue_token(user, name=name)


def find_token(text: str) -> Token | None:
    for row in fetch(_FIND, _digest(text)):
        token = _TOKEN.load(row)
        token.user = _USER.load(row)
        return token
    return None


def _digest(text: str) -> str:
    # A token has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
