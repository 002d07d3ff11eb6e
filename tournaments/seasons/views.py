"""What anyone may read: the seasons, their champions, and each one's table, events and people."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from accounts.moderation.blocks import kept_apart
from games.web.history import sheets
from tournaments.models import Entrant, Season, Tournament
from tournaments.permissions import season_or_404
from tournaments.roster.people import Person
from tournaments.roster.table import SeasonTable, table_of

MAX_SHOWN = 50
CHAMPIONS_ON_A_PAGE = 8
#: With more events than this, the printed table has no column for each.
MAX_PRINTED_EVENTS = 14


def season_page(request: HttpRequest, season: Season, name: str, **context: Any) -> HttpResponse:
    """One of `templates/tournaments/seasons/`, under the season's heading and tabs."""
    tabs = {"season": _("Standings"), "season_events": _("Tournaments")}
    if organising := season.is_run_by(request.user.pk):
        tabs |= {"season_roster": _("Players"), "season_desk": _("Organise")}
    urls = {reverse(f"tournaments:{view}", args=[season.pk]): label for view, label in tabs.items()}
    context["tabs"] = [(url, label, url == request.path) for url, label in urls.items()]
    return render(
        request, f"tournaments/seasons/{name}.html", {"season": season, "organising": organising, **context}
    )


@require_safe
def seasons(request: HttpRequest) -> HttpResponse:
    own = Season.run_by(request.user.pk)
    others = _listed(request).filter(finished_at=None).exclude(pk__in=own).order_by("-created_at")
    context = {"own": own[:MAX_SHOWN], "under_way": others[:MAX_SHOWN]}
    return render(request, "tournaments/seasons/list.html", context)


@require_safe
def champions(request: HttpRequest) -> HttpResponse:
    ended = _listed(request).exclude(finished_at=None).order_by("-finished_at", "pk")
    page = Paginator(ended, CHAMPIONS_ON_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "tournaments/seasons/champions.html", {"page": page, "tables": map(table_of, page)}
    )


def _listed(request: HttpRequest) -> QuerySet[Season]:
    events = Tournament.objects.filter(season=OuterRef("pk"), private=False)
    shown = events.exclude(status__in=[Tournament.Status.DRAFT, Tournament.Status.CANCELLED])
    listed = Season.objects.filter(Exists(shown), private=False, unlisted=False).select_related("organiser")
    return listed.exclude(organiser__in=kept_apart(request.user.pk)) if request.user.pk else listed


@require_safe
def standings(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_or_404(season_id)
    return season_page(request, season, "table", table=table_of(season))


@require_safe
def events(request: HttpRequest, season_id: str) -> HttpResponse:
    table = table_of(season_or_404(season_id))
    winners = [row for row in table.rows if row.wins]
    rows = [
        (event, [row.person for row in winners if row.places.get(event.pk) == 1])
        for event in reversed(table.roster.events)
    ]
    return season_page(request, table.season, "events", events=rows)


@require_safe
def person(request: HttpRequest, season_id: str, member_id: int) -> HttpResponse:
    table = table_of(season_or_404(season_id))
    if (shown := table.roster.person_of(member_id)) is None:
        raise Http404
    row = next((row for row in table.rows if row.person is shown), None)
    entrants = Entrant.objects.prefetch_related("members__user").in_bulk(
        [entry.entrant for entry in shown.entries.values()]
    )
    lines = [
        {
            "event": event,
            "entry": entry,
            "entrant": entrant,
            "partners": [each for each in entrant.members.all() if each.pk != entry.member],
            "result": row and table.result(row, event),
        }
        for event in reversed(table.roster.events)
        if (entry := shown.entries.get(event.pk)) and (entrant := entrants.get(entry.entrant))
    ]
    others = [each for each in table.roster.people if shown.could_be(each)]
    return season_page(
        request,
        table.season,
        "person",
        person=shown,
        row=row,
        lines=lines,
        others=others,
        joins=_joins(shown),
    )


def _joins(person: Person) -> list[dict[str, Any]]:
    def written(key: str) -> str:
        """A key may have no entry left, if a name was corrected or an event taken out."""
        name = person.names.get(key, key.partition("#")[0])
        return _("%(name)s (account)") % {"name": name} if key.startswith("@") else name

    return [{"join": join, "one": written(join.key), "other": written(join.other)} for join in person.joins]


@require_safe
def paper(request: HttpRequest, season_id: str) -> HttpResponse:
    table = table_of(season_or_404(season_id))
    columns = table.events if len(table.events) <= MAX_PRINTED_EVENTS else []
    rows = [(row, [table.result(row, event) for event in columns]) for row in table.rows]
    return season_page(request, table.season, "paper", table=table, columns=columns, rows=rows)


@require_safe
def sheet(request: HttpRequest, season_id: str) -> HttpResponse:
    season = season_or_404(season_id)
    disposition = content_disposition_header(True, f"{slugify(season.name) or season.pk}.csv")
    return HttpResponse(
        _csv(table_of(season)), sheets.CONTENT_TYPE, headers={"Content-Disposition": disposition}
    )


def _csv(table: SeasonTable) -> str:
    titles = [_("Place"), _("Name"), _("Points"), pgettext("events", "Played"), pgettext("events", "Won")]
    for event in table.events:
        called = f"{event.name} ({localtime(event.starts_at):%Y-%m-%d})"
        titles += [f"{called}: {title}" for title in (_("Place"), _("Points"))]
    lines = []
    for row in table.rows:
        cells: list[sheets.Cell] = [row.place, str(row.person), row.points, row.played, row.wins]
        for event in table.events:
            result = table.result(row, event)
            # A result that is not among the best has no points, so that a row adds up to its total.
            cells += [result.place, result.points if result.counts else None] if result else [None, None]
        lines.append(cells)
    return sheets.heading(titles) + sheets.lines(lines)
