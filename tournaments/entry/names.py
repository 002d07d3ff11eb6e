"""Names that are typed in, for people with no account. No two entrants may look the same in a draw."""

import re
from collections.abc import Collection, Sequence
from itertools import permutations

from django.utils.translation import gettext as _

from accounts.names import fold
from common.refusals import Refusal
from tournaments.models import Entrant, Member, Tournament

MAX_PERSON_NAME = 60
MAX_ENTRANT_NAME = 120
MAX_CLUB_NAME = 80

_AND = r"(?: ?[-/&+,] ?| (?:y|e|i|eta|and|con) )"


class Unanswered(Exception):
    """An act may be a mistake. It goes ahead when it is tried again with these questions answered."""

    def __init__(self, questions: Sequence[str], *, instead: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(*questions)
        self.questions = questions
        #: Other ways to answer: a field of the form, and a name to send in it.
        self.instead = instead


class TakenNames:
    """Who is on a tournament's list, whatever the case and accents, and the order of a pair."""

    def __init__(self, tournament: Tournament, *, apart_from: Entrant | None = None) -> None:
        self._names: set[str] = set()
        self._pairs: dict[tuple[str, ...], str] = {}
        self._players: dict[str, str] = {}
        self._seeds: dict[int | None, str] = {}
        for entrant in tournament.entrants.prefetch_related("members__user"):
            if entrant != apart_from:
                self.add(str(entrant), players_of(entrant))
                self._seeds[entrant.seed] = str(entrant)

    def add(self, name: str, players: Sequence[str]) -> None:
        self._names.add(fold(name))
        if len(players) > 1:
            self._pairs[_in_any_order(players)] = name
        self._players |= dict.fromkeys(map(fold, players), name)

    def check(self, name: str, players: Sequence[str]) -> None:
        if fold(name) in self._names:
            raise Refusal("name_taken", _("“%(name)s” is on the list already.") % {"name": name})
        if other := self._pairs.get(_in_any_order(players)):
            message = _("That pair is on the list already, as “%(name)s”.")
            raise Refusal("name_taken", message % {"name": other})

    def check_seed(self, seed: int | None) -> None:
        if seed and (other := self._seeds.get(seed)):
            raise Refusal(
                "seed_taken", _("“%(name)s” is seed %(seed)s already.") % {"name": other, "seed": seed}
            )

    def questions(self, players: Sequence[str], partners: Sequence[str] = ()) -> list[str]:
        """Two people can share a name. `partners` are in the entrant already, and so are not asked about."""
        elsewhere = _("“%(player)s” is on the list already, in “%(entrant)s”. Is this someone else?")
        asked = [
            elsewhere % {"player": player, "entrant": other}
            for player in players
            if (other := self._players.get(fold(player)))
        ]
        if players and len(set(map(fold, everyone := [*players, *partners]))) < len(everyone):
            asked.append(_("Both players are called “%(text)s”.") % {"text": players[0]})
        return asked


def players_of(entrant: Entrant) -> list[str]:
    return [str(member) for member in entrant.members.all()]


def own_name(name: str, players: Sequence[str]) -> str:
    """Blank for a name that only joins its players', such as "Ana/Luis" or "Luis y Ana"."""
    joined = (_AND.join(re.escape(fold(player)) for player in order) for order in permutations(players))
    return "" if any(re.fullmatch(pattern, fold(name)) for pattern in joined) else name


def check_length(text: str, most: int) -> None:
    if len(text) > most:
        message = _("“%(name)s…” is too long. The limit is %(most)s characters.")
        raise Refusal("too_long", message % {"name": text[:30], "most": most})


def check_answered(questions: Sequence[str], answered: Collection[str]) -> None:
    if any(question not in answered for question in questions):
        raise Unanswered(questions)


def check_changed(entrant: Entrant, typed: Sequence[Member], answered: Collection[str]) -> None:
    """After a change to an entrant, in which the names of these members were typed."""
    entrant.tournament.check_not_barred(entrant.name, *(member.name for member in typed))
    taken = TakenNames(entrant.tournament, apart_from=entrant)
    taken.check(str(entrant), players_of(entrant))
    partners = [str(member) for member in entrant.members.all() if member not in typed]
    check_answered(taken.questions([member.name for member in typed], partners), answered)


def _in_any_order(players: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(map(fold, players)))
