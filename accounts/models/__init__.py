from accounts.models.moderation import Block, Report
from accounts.models.users import NAME_TAKEN, Token, User

__all__ = ["NAME_TAKEN", "Block", "Report", "Token", "User"]
