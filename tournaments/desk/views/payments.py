"""The organisers' private list of who has paid."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.callers import user_of
from accounts.decorators import post_only
from common.refusals import showing_refusals
from tournaments.desk import payments
from tournaments.models import Entrant, Tournament
from tournaments.permissions import for_organisers
from tournaments.reading.listed import listed_in
from tournaments.reading.names import in_natural_order


@for_organisers
@require_safe
def paid_list(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    paid = set(tournament.entrants.filter(paid=True).values_list("pk", flat=True))
    listed = in_natural_order(listed_in(tournament).values())
    owing = [each for each in listed if each.status == Entrant.Status.ENTERED and each.pk not in paid]
    fee = payments.due_from_each(tournament.fee, players=tournament.entrant_size)
    context = {
        "tournament": tournament,
        "entrants": listed,
        "paid": paid,
        "owing": owing,
        "fee": fee,
        "total": fee and fee * len(paid),
        "outstanding": fee and fee * len(owing),
    }
    return render(request, "tournaments/desk/payments.html", context)


@post_only
@for_organisers
def tick(request: HttpRequest, tournament: Tournament, entrant_id: int) -> HttpResponse:
    the_list = reverse("tournaments:desk_payments", args=[tournament.pk])
    with showing_refusals(request):
        payments.set_paid(
            tournament_id=tournament.pk,
            by=user_of(request),
            entrant_id=entrant_id,
            paid="paid" in request.POST,
        )
        return redirect(f"{the_list}#entrant-{entrant_id}")
    return redirect(the_list)
