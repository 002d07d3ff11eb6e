"""Results that players send from their table, for an organiser to confirm."""

from collections import defaultdict
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from common.refusals import Refusal
from tournaments.engine.changes import changing
from tournaments.engine.league.reports import taking_a_slip
from tournaments.engine.results import Outcome
from tournaments.engine.stages import UNDER_WAY
from tournaments.models import Entrant, ResultReport, Table
from tournaments.reading.tables import in_words, stored_outcome
from tournaments.seen import mark

MAX_SENDERS = 12


@dataclass(frozen=True, slots=True)
class Version:
    """One account of a table, and how many phones gave it."""

    table_id: int
    outcome: Outcome
    words: str
    senders: int
    #: In a league, the sides that sent it, and whether the other one has objected.
    sides: tuple[Entrant, ...]
    objected: bool

    @property
    def id(self) -> str:
        return mark((self.table_id, self.outcome))


def takes_reports(table: Table) -> bool:
    return table.round.tournament.status in UNDER_WAY and not table.decided_at


def send(*, table: Table, sender: str, outcome: Outcome) -> None:
    with changing(table.round.tournament_id) as tournament:
        now = Table.objects.select_related("round__tournament").filter(pk=table.pk).first()
        if now is None or not takes_reports(now):
            raise Refusal("closed", _("This table takes no more results. Speak to an organiser."))
        if now.reports.exclude(sender=sender).count() >= MAX_SENDERS:
            message = _("This table has sent results from %(most)s phones already. Speak to an organiser.")
            raise Refusal("full", message % {"most": MAX_SENDERS})
        told = {"outcome": asdict(outcome), "sent_at": timezone.now()}
        with taking_a_slip(tournament, now) if tournament.over_weeks else nullcontext():
            ResultReport.objects.update_or_create(table=now, sender=sender, defaults=told)


def versions_of(table: Table) -> list[Version]:
    """What waits to be confirmed, with the most agreed first. More than one is a conflict."""
    return _versions(table) if takes_reports(table) else []


def overruled_at(table: Table) -> list[Version]:
    """What was reported, where the table was given a different result."""
    stored = stored_outcome(table)
    return [each for each in _versions(table) if stored and not bears_out(each.outcome, stored)]


def bears_out(report: Outcome, result: Outcome) -> bool:
    """Whether the result says all that the report does."""
    return report in (result, replace(result, scores=None))


def _versions(table: Table) -> list[Version]:
    told = defaultdict(list)
    for report in table.reports.all():
        told[Outcome.reported(report)].append(report)
    for bare in [each for each in told if each.scores is None]:
        fuller = [each for each in told if each.scores and bears_out(bare, each)]
        if len(fuller) == 1:
            told[fuller[0]] += told.pop(bare)
    return sorted((_version(table, *each) for each in told.items()), key=lambda each: -each.senders)


def _version(table: Table, outcome: Outcome, reports: list[ResultReport]) -> Version:
    senders = {each.entrant_id for each in reports}
    sides = tuple(place.entrant for place in table.places.all() if place.entrant_id in senders)
    objected = any(each.objected for each in reports)
    return Version(table.pk, outcome, in_words(table, outcome), len(reports), sides, objected)
