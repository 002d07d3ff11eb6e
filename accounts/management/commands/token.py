from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from accounts.models import User
from accounts.tokens import issue_token


class Command(BaseCommand):
    help = "Print a new API token for each user, one a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument(
            "--create", action="store_true", help="make the users that don't exist, without a password"
        )
        parser.add_argument("--bot", action="store_true", help="mark the users as bot accounts")

    def handle(self, *args: Any, names: list[str], create: bool, bot: bool, **options: Any) -> None:
        with transaction.atomic():
            users = [find_user(name, create=create) for name in names]
            tokens = [issue_token(user, name="tapete token") for user in users]
            if bot:
                User.objects.filter(pk__in=[user.pk for user in users]).update(is_bot=True)
        self.stdout.write("\n".join(tokens))


def find_user(name: str, *, create: bool) -> User:
    user = User.named(name).first()
    if user is None:
        try:
            User().check_new_name(name)
        except ValidationError as error:
            raise CommandError(f"{name!r} can't be a user's name. {' '.join(error.messages)}") from None
        if not create:
            raise CommandError(f"There is no user named {name!r}. Add --create to make one.")
        return User.objects.create_user(name)
    if user.username != User.normalize_username(name):
        # A token is the key to an account, so a near miss never hands one out.
        raise CommandError(f"{name!r} differs only in case or accents from the user {user.username!r}.")
    if not user.is_active:
        raise CommandError(f"The user {name!r} is not active, so a token would be refused.")
    if user.is_sample:
        raise CommandError(f"The user {name!r} is a sample player, so a token would be refused.")
    return user
