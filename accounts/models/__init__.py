"""What is stored of users, and of their follows, blocks and reports."""

from accounts.models.following import Follow
from accounts.models.moderation import Act, Block, Report
from accounts.models.users import NAME_TAKEN, FormerName, HeldName, Token, User

__all__ = ["NAME_TAKEN", "Act", "Block", "Follow", "FormerName", "HeldName", "Report", "Token", "User"]
