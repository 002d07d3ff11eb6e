"""What a written review leaves behind: its players' mistakes, and a panel on their profiles."""

from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.models import User
from common.types import Json
from games.bots.review import faults_in
from games.matches.models import Match
from games.practice.mistakes.accuracy import LATELY, accuracy_of
from games.practice.models import Mistake
from games.web.profiles.panels import profile_panel
from games.web.replay.reviewing import review_written

#: Of one player in one match, so that a bad day does not bury the other puzzles.
MAX_KEPT = 5


@receiver(review_written)
def keep_mistakes(match: Match, result: Json, **_: object) -> None:
    remarks = {remark["move"]: remark for remark in result["remarks"]}
    seats = {seat.user_id: seat.number for seat in match.seated if seat.user_id}
    people = User.objects.filter(pk__in=seats, is_deleted=False, is_bot=False).order_by("pk")
    people = people.exclude(is_guest=True, is_active=False)  # forgotten
    mistakes = []
    for user in people.select_for_update(no_key=True):  # so that no row outlives a deletion
        faults = faults_in(match.game, result, seats[user.pk])
        costliest = sorted((-fault.cost, move) for move, fault in faults.items())[:MAX_KEPT]
        mistakes += [
            Mistake(user=user, match=match, move=move, remark=remarks[move]) for _, move in costliest
        ]
    Mistake.objects.bulk_create(mistakes, ignore_conflicts=True)


@profile_panel
def accuracy_panel(request: HttpRequest, player: User) -> SafeString | None:
    """Habits are for the player alone, since they would tell a rival when to challenge."""
    is_own = request.user == player
    games = accuracy_of(player, with_private=is_own)
    context = {"games": games, "is_own": is_own, "lately": LATELY}
    return render_to_string("practice/accuracy.html", context) if games else None
