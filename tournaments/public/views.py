from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.access import visible_or_404


@require_safe
def overview(request: HttpRequest, tournament_id: str) -> HttpResponse:
    return render(request, "tournaments/base.html", {"tournament": visible_or_404(request, tournament_id)})
