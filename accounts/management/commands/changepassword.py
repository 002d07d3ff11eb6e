from getpass import getuser
from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from accounts.models import User


class Command(changepassword.Command):
    help = "Set a user's password, and revoke their API tokens."

    def handle(self, *args: Any, username: str | None, **options: Any) -> Any:
        name = username or getuser()
        if (user := User.named(name).filter(is_deleted=False).first()) is None:
            raise CommandError(f"There is no user named {name!r}.")
        done = super().handle(*args, username=user.username, **options)
        user.tokens.all().delete()
        return done
