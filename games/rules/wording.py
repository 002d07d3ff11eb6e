"""Lets pure code mark English text that the site translates when it shows it."""


def gettext_noop(message: str) -> str:
    return message
