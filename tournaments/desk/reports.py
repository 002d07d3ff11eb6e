"""Results that players send from their table, for an organiser to confirm."""

from collections import Counter
from dataclasses import asdict, dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.desk.tables import fingerprint, in_words
from tournaments.engine.changes import changing
from tournaments.engine.results import Outcome
from tournaments.engine.stages import UNDER_WAY
from tournaments.models import ResultReport, Table

MAX_SENDERS = 12


@dataclass(frozen=True, slots=True)
class Version:
    """One account of a table, and how many phones gave it."""

    outcome: Outcome
    words: str
    senders: int

    @property
    def id(self) -> str:
        return fingerprint(self.outcome)


def takes_reports(table: Table) -> bool:
    return table.round.tournament.status in UNDER_WAY and not table.decided_at


def send(*, table: Table, sender: str, outcome: Outcome) -> None:
    with changing(table.round.tournament_id):
        now = Table.objects.select_related("round__tournament").filter(pk=table.pk).first()
        if now is None or not takes_reports(now):
            raise Refusal("closed", _("This table takes no more results. Speak to an organiser."))
        if now.reports.exclude(sender=sender).count() >= MAX_SENDERS:
            message = _("This table has sent results from %(most)s phones already. Speak to an organiser.")
            raise Refusal("full", message % {"most": MAX_SENDERS})
        told = {"outcome": asdict(outcome), "sent_at": timezone.now()}
        ResultReport.objects.update_or_create(table=now, sender=sender, defaults=told)


def versions_of(table: Table) -> list[Version]:
    """What waits to be confirmed, with the most agreed first. More than one is a conflict."""
    if not takes_reports(table):
        return []
    told = Counter(map(_outcome, table.reports.all()))
    return [Version(outcome, in_words(table, outcome), senders) for outcome, senders in told.most_common()]


def _outcome(report: ResultReport) -> Outcome:
    told = report.outcome
    scores = told["scores"] and tuple(told["scores"])
    return Outcome(places=tuple(told["places"]), scores=scores, absent=tuple(told["absent"]))
