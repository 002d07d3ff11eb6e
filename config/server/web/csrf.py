"""A page's CSRF token, masked as Django does it, but with one draw of random bytes.

Django makes a system call for each of the mask's 32 characters. Each lets another thread run, and on a busy
site the page then waits for its turn again.
"""

import secrets

from django.http import HttpRequest
from django.middleware.csrf import CSRF_ALLOWED_CHARS as CHARACTERS
from django.middleware.csrf import get_token
from django.utils.functional import SimpleLazyObject


def context(request: HttpRequest) -> dict[str, object]:
    return {"csrf_token": SimpleLazyObject(lambda: token_for(request))}


def token_for(request: HttpRequest) -> str:
    if not (secret := request.META.get("CSRF_COOKIE")):
        return get_token(request)
    request.META["CSRF_COOKIE_NEEDS_UPDATE"] = True
    chance, mask, masked = secrets.randbits(8 * len(secret)), "", ""
    for character in secret:
        chance, shift = divmod(chance, len(CHARACTERS))
        mask += CHARACTERS[shift]
        masked += CHARACTERS[(CHARACTERS.index(character) + shift) % len(CHARACTERS)]
    return mask + masked
