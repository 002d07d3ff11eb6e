from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from tournaments.models import Season
from tournaments.roster.table import table_of


@require_safe
def table(request: HttpRequest, season_id: str) -> HttpResponse:
    season = get_object_or_404(Season, pk=season_id)
    return render(request, "tournaments/seasons/table.html", {"season": season, "table": table_of(season)})
