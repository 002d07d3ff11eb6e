"""What an organiser prints for a round."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.names import fold
from common.links import is_only_for_this_machine, link_to_share
from common.qr import qr_svg
from tournaments.desk.tables import named_places, seated_tables
from tournaments.models import Table, Tournament
from tournaments.permissions import for_organisers


@for_organisers
@require_safe
def by_table(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    drawn = get_object_or_404(tournament.rounds, number=number)
    tables = seated_tables().filter(round=drawn)
    context = {
        "tournament": tournament,
        "round": drawn,
        "tables": tables,
        "widest": max((len(table.places.all()) for table in tables), default=1),
        "byes": named_places().filter(round=drawn, table=None),
    }
    return render(request, "tournaments/desk/by_table.html", context)


@for_organisers
@require_safe
def by_name(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    drawn = get_object_or_404(tournament.rounds, number=number)
    places = list(named_places().filter(round=drawn).select_related("table"))
    rows = [
        (place, [other.entrant for other in places if other.table_id == place.table_id and other != place])
        for place in sorted(places, key=lambda place: fold(str(place.entrant)))
    ]
    context = {"tournament": tournament, "round": drawn, "rows": rows}
    return render(request, "tournaments/desk/by_name.html", context)


@for_organisers
@require_safe
def slips(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    if tournament.online:
        raise Http404
    drawn = get_object_or_404(tournament.rounds, number=number)
    no_codes = is_only_for_this_machine(link_to_share(request, "/"))
    rows = [
        (table, "" if no_codes else _code(request, table)) for table in seated_tables().filter(round=drawn)
    ]
    context = {"tournament": tournament, "round": drawn, "rows": rows, "no_codes": no_codes}
    return render(request, "tournaments/desk/slips.html", context)


def _code(request: HttpRequest, table: Table) -> str:
    link = link_to_share(request, reverse("tournaments:report", args=[table.key]))
    return qr_svg(link, label=_("QR code for sending this table's result"))
