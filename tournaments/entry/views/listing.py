"""The list of tournaments, and each one's calendar file."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from tournaments.entry import places
from tournaments.entry.calendar_file import CONTENT_TYPE, calendar_of
from tournaments.models import Entrant, LogEntry, Tournament
from tournaments.permissions import visible_or_404
from tournaments.reading.situation import Situation, situation_in

MAX_SHOWN = 50
ENDED_ON_A_PAGE = 20
#: An open tournament whose organiser has not started it this long after its time is no longer listed.
OVERDUE = timedelta(days=1)
#: For this long, someone's own tournament that is over stays at the top of their list.
STILL_NEWS = timedelta(days=7)


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    listed, own = Q(private=False), Q(pk__in=[])
    user = request.user if isinstance(request.user, User) else None
    if user:
        listed &= ~Q(organiser__in=kept_apart(user.pk))
        own = (
            Q(organiser=user)
            | Q(pk__in=user.co_organised.all())
            | Q(pk__in=user.entries.values("tournament"))
        )
    everything = _counted().order_by("starts_at", "pk")
    others = everything.filter(listed).exclude(own)
    current = own & (Q(status__in=[*places.BEFORE_THE_START, *places.UNDER_WAY]) | _just_over())
    past = (listed & Q(status=Tournament.Status.FINISHED)) | own
    ended = (
        everything.filter(past).exclude(current).order_by(Coalesce("finished_at", "starts_at").desc(), "pk")
    )
    page = Paginator(ended, ENDED_ON_A_PAGE).get_page(request.GET.get("page"))
    is_over = Q(status__in=[Tournament.Status.FINISHED, Tournament.Status.CANCELLED])
    mine = list(
        everything.filter(current).alias(is_over=is_over).order_by("is_over", "starts_at", "pk")[:MAX_SHOWN]
    )
    context = {
        "own": mine,
        "situations": _situations(user, [*mine, *page]) if user else {},
        "open": others.filter(status=Tournament.Status.OPEN, starts_at__gt=timezone.now() - OVERDUE)[
            :MAX_SHOWN
        ],
        "under_way": others.filter(status__in=places.UNDER_WAY).reverse()[:MAX_SHOWN],
        "ended": page,
    }
    return render(request, "tournaments/entry/list.html", context)


def _just_over() -> Q:
    since = timezone.now() - STILL_NEWS
    # The last thing that happened to a cancelled tournament is that it was cancelled.
    lately = LogEntry.objects.filter(tournament=OuterRef("pk"), at__gt=since)
    called_off = Q(status=Tournament.Status.CANCELLED) & (Q(starts_at__gt=since) | Exists(lately))
    return called_off | Q(finished_at__gt=since)


def _situations(user: User, shown: list[Tournament]) -> dict[str, Situation]:
    """Where the user stands in each that they entered."""
    by_id = {tournament.pk: tournament for tournament in shown}
    entries = Entrant.objects.filter(members__user=user, tournament__in=list(by_id))
    return {entry.tournament_id: situation_in(by_id[entry.tournament_id], entry) for entry in entries}


def _counted() -> QuerySet[Tournament]:
    placed = Q(status=Entrant.Status.ENTERED) | Q(first_round__isnull=False)
    entrants = Entrant.objects.filter(placed, tournament=OuterRef("pk")).order_by().values("tournament")
    return Tournament.objects.annotate(
        field_size=Subquery(entrants.annotate(size=Count("pk")).values("size"))
    )


@require_safe
def calendar(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = visible_or_404(request, tournament_id)
    file = calendar_of(tournament, url=request.build_absolute_uri(tournament.get_absolute_url()))
    disposition = content_disposition_header(True, f"{slugify(tournament.name) or tournament.pk}.ics")
    return HttpResponse(file, CONTENT_TYPE, headers={"Content-Disposition": disposition})
