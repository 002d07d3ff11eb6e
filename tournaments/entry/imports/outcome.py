"""What importing a preview would store, what stands in its way, and the import itself."""

from dataclasses import dataclass, replace
from hashlib import sha256

from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal, why_refused
from tournaments.entry import latecomers, registration
from tournaments.entry.imports import previews
from tournaments.entry.imports.entrants import Listed, entrants_of
from tournaments.entry.imports.previews import Preview
from tournaments.entry.names import TakenNames, Unanswered, own_name
from tournaments.models import Tournament
from tournaments.roster.likeness import near_misses


@dataclass(frozen=True, slots=True)
class Check:
    """A problem to mend or a question to answer: about a row, else a column, else the whole list."""

    text: str
    row: int | None = None
    column: int | None = None
    is_question: bool = False
    #: A name in the row, and the season's names that may be meant by it.
    name: str = ""
    offered: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return _digest(self)


@dataclass(frozen=True, slots=True)
class Outcome:
    entrants: list[Listed]
    #: Those still open, in the page's order.
    checks: list[Check]
    answered: list[str]

    @property
    def fingerprint(self) -> str:
        return _digest(self.entrants)


def outcome_of(tournament: Tournament, preview: Preview) -> Outcome:
    found = entrants_of(preview.grid, preview.mapping, pairs=tournament.entrant_size > 1)
    found = replace(found, entrants=[_respelt(each, preview) for each in found.entrants])
    doubts = [*preview.doubts_of_the_guess(), *found.doubts]
    checks = [Check(each.text, each.row, each.column) for each in found.problems]
    checks += [Check(each.text, each.row, each.column, is_question=True) for each in doubts]
    if no_room := why_refused(registration.check_room, tournament, len(found.entrants)):
        checks.append(Check(no_room))
    else:
        checks += _of_coming_late(tournament, found.entrants)
    checks += _against_those_entered(tournament, found.entrants)
    checks += _against_the_season(tournament, found.entrants)
    still_open = [each for each in checks if not (each.is_question and each.key in preview.answered)]
    return Outcome(
        [replace(each, name=registration.name_of(each)) for each in found.entrants],
        sorted(dict.fromkeys(still_open), key=lambda each: (each.row or 0, each.column is not None)),
        [each.text for each in checks if each.key in preview.answered],
    )


def answer(tournament: Tournament, preview: Preview, keys: list[str]) -> None:
    preview.answered |= {check.key for check in outcome_of(tournament, preview).checks}.intersection(keys)


def respell(tournament: Tournament, preview: Preview, choice: str) -> None:
    """`choice` is a check's key and one of the names that it offers."""
    key, _space, name = choice.partition(" ")
    for check in outcome_of(tournament, preview).checks:
        if check.key == key and check.row and name in check.offered:
            preview.respelt[check.row, check.name] = name


def confirm(*, tournament: Tournament, by: User, preview: Preview, shown: str) -> int:
    """Store all of the outcome whose fingerprint was `shown`, or nothing."""
    outcome = outcome_of(tournament, preview)
    changed = Refusal("altered", _("Something has changed since you saw the list. Check it again."))
    if outcome.checks or outcome.fingerprint != shown:
        raise changed
    try:
        registration.add_entrants(
            tournament_id=tournament.pk, by=by, rows=outcome.entrants, answered=outcome.answered
        )
    except Unanswered as unanswered:
        raise changed from unanswered
    previews.discard(tournament, by)
    return len(outcome.entrants)


def _against_those_entered(tournament: Tournament, entrants: list[Listed]) -> list[Check]:
    taken = TakenNames(tournament)
    questions = {each.row: taken.questions(each.members) for each in entrants}
    checks = []
    for each in entrants:
        if refused := why_refused(registration.check_row, tournament, each, taken):
            checks.append(Check(refused, each.row))
        else:
            checks += [Check(text, each.row, is_question=True) for text in questions[each.row]]
            taken.add(registration.name_of(each), each.members)
    return checks


def _respelt(entrant: Listed, preview: Preview) -> Listed:
    members = tuple(preview.respelt.get((entrant.row, name), name) for name in entrant.members)
    if members == entrant.members:
        return entrant
    return replace(
        entrant, members=members, name=own_name(entrant.name, entrant.members) or " / ".join(members)
    )


def _against_the_season(tournament: Tournament, entrants: list[Listed]) -> list[Check]:
    missed = near_misses(tournament, [name for each in entrants for name in each.members])
    return [
        Check(miss.question, each.row, is_question=True, name=name, offered=tuple(miss.offered))
        for each in entrants
        for name in each.members
        if (miss := missed.get(name))
    ]


def _of_coming_late(tournament: Tournament, entrants: list[Listed]) -> list[Check]:
    try:
        said = latecomers.consequences(tournament, list(map(registration.name_of, entrants)))
    except Refusal as refusal:
        return [Check(refusal.message)]
    return [Check(text, is_question=True) for text in said]


def _digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]
