from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import fold
from games.ratings.models import Result
from games.ratings.rebuild import rebuild, set_void


class Command(BaseCommand):
    help = "Work every rating out again from the stored results. Safe while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        many: dict[str, Any] = {"nargs": "+", "action": "extend", "default": []}
        parser.add_argument(
            "--void-player", metavar="NAME", help="first void all their ranked matches", **many
        )
        parser.add_argument("--void-match", metavar="ID", help="first void these ranked matches", **many)
        parser.add_argument(
            "--restore-player", metavar="NAME", help="let all their matches count again", **many
        )
        parser.add_argument("--restore-match", metavar="ID", help="let these matches count again", **many)

    def handle(self, **given: Any) -> None:
        # Both are looked up first, so that a mistyped name changes nothing.
        to_void = _keys(given["void_player"], given["void_match"])
        to_restore = _keys(given["restore_player"], given["restore_match"])
        if to_void & to_restore:
            raise CommandError(_("A match can't be both voided and restored."))
        if given["void_player"] or given["void_match"]:
            self.stdout.write(_("Matches voided: %(count)s") % {"count": set_void(to_void)})
        if given["restore_player"] or given["restore_match"]:
            self.stdout.write(_("Matches restored: %(count)s") % {"count": set_void(to_restore, void=False)})
        self.stdout.write(_("Ratings rebuilt. Changed: %(count)s") % {"count": rebuild()})


def _keys(names: list[str], match_ids: list[str]) -> set[str]:
    for match_id in match_ids:
        if not Result.objects.filter(key=match_id).exists():
            raise CommandError(_("No finished ranked match has the id “%(id)s”.") % {"id": match_id})
    played = Result.objects.filter(changes__user__in=[_user(name) for name in names])
    return {*match_ids, *played.values_list("key", flat=True)}


def _user(name: str) -> User:
    try:
        return User.objects.get(folded_name=fold(name))
    except User.DoesNotExist:
        raise CommandError(_("No player is called “%(name)s”.") % {"name": name}) from None
