"""Online tables at which the tournament counts an organiser's result, and not their match's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.matches.models import Match
from games.matches.output import rulings
from games.matches.play.reading import read_matches
from tournaments.engine.log import result_in_words
from tournaments.engine.matches.outcomes import outcome_of
from tournaments.engine.results import with_outcome
from tournaments.engine.snapshot import table_of
from tournaments.formats import snapshot
from tournaments.models import Entrant, Table


@dataclass(frozen=True, slots=True, kw_only=True)
class RuledTable:
    by: User
    counted: snapshot.Table
    #: None if the match was cut short, or there was none.
    played: snapshot.Table | None


def rulings_of(tables: Iterable[Table]) -> dict[int, RuledTable]:
    """By the tables' ids. One that was corrected back to what was played has none."""
    ruled = [table for table in tables if table.decided_by_id and table.decided_at]
    ids = [table.match_id for table in ruled if table.match_id]
    matches = read_matches(ids) if ids else {}
    found = {}
    for table in ruled:
        assert table.decided_by
        counted, match = table_of(table), matches.get(table.match_id or "")
        if (played := as_played(counted, match)) != counted:
            found[table.pk] = RuledTable(by=table.decided_by, counted=counted, played=played)
    return found


def as_played(table: snapshot.Table, match: Match | None) -> snapshot.Table | None:
    """The table with its match's own result, if that has one."""
    outcome = outcome_of(match, table.entrants) if match and match.is_over else None
    return with_outcome(replace(table, absent=()), outcome) if outcome else None


def stopped_for(match: Match) -> int | None:
    """The entrant because of whom a tournament called its match off."""
    if not match.called_off or match.called_off["cause"] != Match.Cause.TOURNAMENT:
        return None
    about = match.called_off["seats"]
    return next((seat.party for seat in match.seated if seat.number in about), None) if about else None


def for_the_pages_of(matches: Sequence[Match]) -> dict[str, rulings.Ruling]:
    """Read from the tournament's rows each time, so that it follows a correction or an undo."""
    tables = list(Table.objects.filter(match__in=matches, decided_by__isnull=False))
    by_table = rulings_of(tables)
    ruled = {table.match_id: by_table[table.pk] for table in tables if table.pk in by_table}
    stopped = {match.pk: entrant for match in matches if (entrant := stopped_for(match))}
    named = [*stopped.values(), *(each for ruling in ruled.values() for each in ruling.counted.entrants)]
    entrants = Entrant.objects.prefetch_related("members__user").in_bulk(named)
    worded = {}
    for match in matches:
        leaver = entrants.get(stopped.get(match.pk))
        disqualified = leaver if leaver and leaver.status == Entrant.Status.DISQUALIFIED else None
        if ruling := ruled.get(match.pk):
            worded[match.pk] = _worded(ruling, entrants, disqualified)
        elif disqualified:
            text = _("%(entrant)s was disqualified, so the match was stopped. It changes no rating.")
            worded[match.pk] = rulings.Ruling(text=text % {"entrant": disqualified})
    return worded


def _worded(
    ruling: RuledTable, entrants: Mapping[int, Entrant], disqualified: Entrant | None
) -> rulings.Ruling:
    table = ruling.counted
    result = result_in_words(asdict(table), [str(entrants[each]) for each in table.entrants])
    facts = {"organiser": ruling.by, "entrant": disqualified, "result": result}
    if ruling.played:
        text = _(
            "%(organiser)s changed the result, and the tournament counts this one: %(result)s. "
            "The match keeps its own."
        )
        return rulings.Ruling(text=text % facts)
    if disqualified:
        text = _(
            "%(organiser)s disqualified %(entrant)s, so the match was stopped. "
            "The tournament counts this result: %(result)s. No rating changes."
        )
    else:
        text = _(
            "%(organiser)s stopped the match, and the tournament counts this result: %(result)s. "
            "No rating changes."
        )
    return rulings.Ruling(headline=_who_won(table, entrants), text=text % facts)


def _who_won(table: snapshot.Table, entrants: Mapping[int, Entrant]) -> str:
    placed = zip(table.entrants, table.places or (), strict=True)
    winners = [entrants[each] for each, place in placed if place == 1 and each not in table.absent]
    if len(winners) != 1:
        return _("The table is drawn") if winners else _("Nobody wins the table")
    players = len(winners[0].members.all())
    return ngettext("%(names)s wins the table", "%(names)s win the table", players) % {"names": winners[0]}
