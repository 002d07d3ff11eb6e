"""Names that may be one person's: a slip of one letter, another order, an initial or a word fewer."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.roster.people import Person, Roster, roster_of, spelling_of

MAX_OFFERED = 3
#: In a shorter name, one letter makes another name: Ana and Ada.
_LETTERS_FOR_A_SLIP = 5


class Lookalikes:
    """An index of people by every way in which they have been written."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._by_slip: defaultdict[str, list[Person]] = defaultdict(list)
        self._by_word: defaultdict[str, list[tuple[list[str], Person]]] = defaultdict(list)
        for person in people:
            for spelling in spellings_of(person):
                for slip in _slips(spelling):
                    self._by_slip[slip].append(person)
                for word in (words := spelling.split()):
                    self._by_word[word].append((words, person))

    def of(self, spelling: str) -> list[Person]:
        """The likeliest first."""
        words = spelling.split()
        found = [person for slip in _slips(spelling) for person in self._by_slip.get(slip, ())]
        for word in (word for word in words if len(word) > 1 and not word.isdigit()):
            sharing = self._by_word.get(word, ())
            found += [person for known, person in sharing if _fits(words, known) or _fits(known, words)]
        return list(dict.fromkeys(found))


def spellings_of(person: Person) -> list[str]:
    is_nameless = person.user and person.user.is_deleted
    return [] if is_nameless else list(dict.fromkeys(map(spelling_of, person.names.values())))


def _slips(spelling: str) -> list[str]:
    """Two names share one of these if a letter was added, dropped, changed or moved. Numbers don't slip."""
    letters = spelling.replace(" ", "")
    if len(letters) < _LETTERS_FOR_A_SLIP:
        return [letters]
    return [letters, *(letters[:at] + letters[at + 1 :] for at, each in enumerate(letters) if each.isalpha())]


def _fits(short: list[str], full: list[str]) -> bool:
    """Whether each word is one of the full name's, or its initial."""
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        found = word if word in left else next((each for each in left if each[0] == word), None)
        if found is None or (found != word and word.isdigit()):
            return False
        left.remove(found)
    return True


def likely_doubles(roster: Roster) -> Iterator[tuple[Person, Person]]:
    """Those who could be merged, and whom nobody has said to be two. The better known comes second."""
    index, seen = Lookalikes(roster.people), set()
    for person in roster.people:
        for other in (each for spelling in spellings_of(person) for each in index.of(spelling)):
            if person.could_be(other) and (pair := frozenset((person, other))) not in seen:
                seen.add(pair)
                if roster.parted.isdisjoint(map(frozenset, product(person.names, other.names))):
                    lesser, better = sorted(pair, key=lambda each: (len(each.entries), -each.pk))
                    yield lesser, better


@dataclass(frozen=True, slots=True)
class NearMiss:
    question: str
    #: The roster's spellings, any of which the organiser may take in its place.
    offered: list[str]


def near_misses(tournament: Tournament, names: Iterable[str]) -> dict[str, NearMiss]:
    """Of the names about to be entered, those that the season would take for new and may know already."""
    if tournament.season is None:
        return {}
    spellings = {name: spelling_of(name) for name in names}
    people = roster_of(tournament.season).people
    known = {spelling for person in people for spelling in spellings_of(person)}
    coming = set(spellings.values())
    index = Lookalikes(
        each for each in people if tournament.pk not in each.entries and coming.isdisjoint(spellings_of(each))
    )
    shared = {spelling_of(each.name) for each in people if each.namesake > 1}
    found = {}
    for name, spelling in spellings.items():
        if spelling in shared:
            text = _(
                "The season has more than one “%(name)s”. This counts for the first, unless you change it."
            )
            found[name] = NearMiss(text % {"name": name}, [])
        elif spelling not in known and (alike := dict.fromkeys(each.name for each in index.of(spelling))):
            text = _("“%(name)s” is new to the season, which has someone with a name like it.")
            found[name] = NearMiss(text % {"name": name}, list(islice(alike, MAX_OFFERED)))
    return found
