from django.contrib.auth.hashers import PBKDF2PasswordHasher


class QuickHasher(PBKDF2PasswordHasher):
    """Costs nothing, and a running site can still read what it makes."""

    iterations = 1
