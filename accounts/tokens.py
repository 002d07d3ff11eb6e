"""API tokens: shown once, and stored as a hash."""

import hashlib
import secrets

from accounts.models import Token, User


def issue_token(user: User, *, name: str = "") -> str:
    # The prefix lets people and secret scanners recognise one, and keeps a "-" from leading.
    text = f"tapete_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, name=name, digest=_digest(text))
    return text


def user_for_token(text: str) -> User | None:
    return User.objects.filter(tokens__digest=_digest(text), is_active=True).first()


def _digest(text: str) -> str:
    # A token has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
