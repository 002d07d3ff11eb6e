"""The page that a table's QR code opens. Its key is all the permission there is."""

from django.contrib import messages
from django.core.validators import slug_re
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from common.addresses import network_of
from common.ratelimit import MINUTE, Rate, too_often_page
from common.refusals import Refusal, showing_refusals
from tournaments.desk import reports
from tournaments.models import Tournament
from tournaments.models.tournament import new_key
from tournaments.reading.tables import in_words, seated_tables, stored_outcome
from tournaments.result_form import ResultForm

_TOO_MANY = gettext_lazy("The limit is 20 reports in 10 minutes for each table, and 600 for each network.")
REPORTS_FROM_A_NETWORK = Rate("network-results", 600, 10 * MINUTE, _TOO_MANY)
REPORTS_FOR_A_TABLE = Rate("table-results", 20, 10 * MINUTE, _TOO_MANY)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def report(request: HttpRequest, key: str) -> HttpResponse:
    table = seated_tables().filter(key=key, round__tournament__online=False).first()
    if table is None:
        return _old_slip(request)
    posted = request.method == "POST"
    if posted:
        try:
            REPORTS_FROM_A_NETWORK.spend(network_of(request))
            REPORTS_FOR_A_TABLE.spend(table.pk)
        except Refusal as refusal:
            return too_often_page(request, refusal)
    form = ResultForm(request.POST if posted else None, table=table)
    if form.is_valid():
        sender = request.session.setdefault("report_sender", new_key())
        with showing_refusals(request):
            reports.send(table=table, sender=sender, outcome=form.outcome)
            messages.success(request, _("Sent. It will count once an organiser confirms it."))
        return redirect(request.get_full_path())
    outcome = stored_outcome(table)
    context = {
        "tournament": table.round.tournament,
        "table": table,
        "form": form,
        "result": outcome and in_words(table, outcome),
        "is_open": reports.takes_reports(table),
        "versions": reports.versions_of(table),
    }
    return render(request, "tournaments/desk/report.html", context)


def _old_slip(request: HttpRequest) -> HttpResponse:
    """A table that is drawn again gets a new key. Its old slip still names the tournament."""
    named = request.GET.get("of", "")
    published = Tournament.objects.exclude(status=Tournament.Status.DRAFT)
    tournament = published.filter(pk=named).first() if slug_re.match(named) else None
    context = {"tournament": tournament, "sent": request.method == "POST"}
    return render(request, "tournaments/desk/old_slip.html", context, status=404)
