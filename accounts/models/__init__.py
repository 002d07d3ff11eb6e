from accounts.models.moderation import Block, Report
from accounts.models.users import NAME_TAKEN, HeldName, Token, User

__all__ = ["NAME_TAKEN", "Block", "HeldName", "Report", "Token", "User"]
