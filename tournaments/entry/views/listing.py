"""The list of tournaments, and each one's calendar file."""

from datetime import timedelta

from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.moderation.blocks import kept_apart
from tournaments.entry import places
from tournaments.entry.calendar_file import calendar_of
from tournaments.models import Entrant, Tournament
from tournaments.permissions import visible_or_404

MAX_SHOWN = 50
ENDED_ON_A_PAGE = 20
#: An open tournament whose organiser has not started it this long after its time is no longer listed.
OVERDUE = timedelta(days=1)


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    listed, own = Q(private=False), Q(pk__in=[])
    if isinstance(user := request.user, User):
        listed &= ~Q(organiser__in=kept_apart(user.pk))
        own = (
            Q(organiser=user)
            | Q(pk__in=user.co_organised.all())
            | Q(pk__in=user.entries.values("tournament"))
        )
    everything = _counted().order_by("starts_at", "pk")
    others = everything.filter(listed).exclude(own)
    ended = everything.filter(listed | own, status=Tournament.Status.FINISHED).order_by("-finished_at", "pk")
    context = {
        "own": everything.filter(own, status__in=[*places.BEFORE_THE_START, *places.UNDER_WAY])[:MAX_SHOWN],
        "open": others.filter(status=Tournament.Status.OPEN, starts_at__gt=timezone.now() - OVERDUE)[
            :MAX_SHOWN
        ],
        "under_way": others.filter(status__in=places.UNDER_WAY).reverse()[:MAX_SHOWN],
        "ended": Paginator(ended, ENDED_ON_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/entry/list.html", context)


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
    return HttpResponse(file, "text/calendar; charset=utf-8", headers={"Content-Disposition": disposition})
