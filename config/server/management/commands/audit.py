from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from games.matches.models import Match
from games.matches.output.audit import problem_with
from games.ratings import audit as ratings
from tournaments.engine import audit as tournaments
from tournaments.roster import audit as seasons


class Command(BaseCommand):
    help = "Check that stored matches replay, and that ratings and standings follow from them."

    def handle(self, *args: Any, **options: Any) -> None:
        total = Match.objects.count()
        matches = tqdm(Match.objects.iterator(), total=total, unit="match", disable=None, leave=False)
        problems = [f"Match {match.id}: {problem}" for match in matches if (problem := problem_with(match))]
        problems += [*ratings.problems(), *tournaments.problems(), *seasons.problems()]
        if problems:
            raise CommandError("\n".join([f"Problems found: {len(problems)}", *problems]))
        self.stdout.write(f"All is in order. Matches checked: {total}")
