"""Players' names. The user name is for logins, addresses and programs, and the display name is for people."""

from accounts.names.spelling import NAME_LENGTH, fold, is_well_formed, skeleton, without_name

__all__ = ["NAME_LENGTH", "fold", "is_well_formed", "skeleton", "without_name"]
