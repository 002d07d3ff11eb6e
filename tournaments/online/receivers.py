"""What the rest of the site asks about a tournament's matches, and tells of them."""

from collections.abc import Iterator

from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.matches.models import Match, Seat
from games.matches.output import notices
from games.matches.signals import match_ended
from games.web.table import context
from tournaments.models import Table, Tournament


@receiver(match_ended)
def ask_for_a_look(match: Match, **kwargs: object) -> None:
    if match.is_fixture:
        # Not before the commit: a tournament's row is never locked after a match's.
        # Nor as a `partial`, which has no name for Django to log if it fails.
        transaction.on_commit(lambda: _make_due(match.pk), robust=True)


def _make_due(match_id: str) -> None:
    table = Table.objects.filter(match=match_id, decided_at=None)
    Tournament.objects.filter(pk__in=table.values("round__tournament")).update(due_at=timezone.now())


@notices.source
def tables_to_play_at(user: User) -> Iterator[notices.Notice]:
    seats = user.seats.filter(ended_at=None, match__is_fixture=True, match__status__in=Match.LIVE)
    seats = seats.exclude(left=Seat.Left.RESIGNED)
    for seat in seats.select_related("match__tournament_table__round__tournament"):
        if table := getattr(seat.match, "tournament_table", None):
            yield notices.Notice(
                text=_("%(tournament)s, round %(number)s: your table is waiting for you.")
                % {"tournament": table.round.tournament, "number": table.round.number},
                url=seat.match.get_absolute_url(),
                # Their other tabs stay where they are, once one of them is at the table.
                at_once=not (seat.ready and seat.present),
            )


@context.source
def tournament_of(match: Match) -> context.MatchContext | None:
    # By its entrants, since a match that was called off is no longer its table's.
    tournament = Tournament.objects.filter(entrants=match.seated[0].party).first()
    if tournament is None:
        return None
    number = Table.objects.filter(match=match).values_list("round__number", flat=True).first()
    return context.MatchContext(
        name=tournament.name,
        stage=_("Round %(number)s") % {"number": number} if number else "",
        url=tournament.get_absolute_url(),
        way_back=_("Back to the tournament"),
    )
