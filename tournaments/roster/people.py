"""A season's roster, worked out when read from its events' lists and its `NameLink`s.

Each entry has a key: "@7" for an account, "jose perez" for a typed name, or "jose perez#31" for the one
member who was told apart from a namesake. A person is the keys that links join. No event is ever
rewritten, so taking a link away restores exactly what was there before.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Q

from accounts.models import User
from accounts.names import fold
from common.queries import among
from tournaments.models import Entrant, Member, NameLink, Season, Tournament


class Entry(NamedTuple):
    """One player in one event."""

    member: int
    event: str
    entrant: int
    place: int | None
    user: int | None
    name: str
    claimed_name: str


class Join(NamedTuple):
    key: str
    other: str


@dataclass(slots=True, eq=False)
class Person:
    key: str
    name: str = ""
    user: User | None = None
    #: By event.
    entries: dict[str, Entry] = field(default_factory=dict)
    #: How each of their keys is written.
    names: dict[str, str] = field(default_factory=dict)
    joins: list[Join] = field(default_factory=list)
    #: From 1, among those of one name.
    namesake: int = 1

    def __str__(self) -> str:
        return self.name if self.namesake == 1 else f"{self.name} ({self.namesake})"

    @property
    def pk(self) -> int:
        """For addresses and forms, where any of their members' ids stands for them."""
        return min(self.entries.values()).member

    @property
    def other_names(self) -> list[str]:
        return [name for name in dict.fromkeys(self.names.values()) if name != self.name]

    @property
    def was_typed(self) -> bool:
        return not all(entry.user for entry in self.entries.values())

    def entry_of(self, member_id: int) -> Entry | None:
        return next((entry for entry in self.entries.values() if entry.member == member_id), None)

    def could_be(self, other: "Person") -> bool:
        return not (self.user and other.user) and self.entries.keys().isdisjoint(other.entries)


@dataclass(frozen=True, slots=True)
class Roster:
    events: list[Tournament]
    #: In alphabetical order.
    people: list[Person]
    #: The pairs of keys that are known to be two people.
    parted: set[frozenset[str]]

    def person_of(self, member_id: int) -> Person | None:
        return next((each for each in self.people if each.entry_of(member_id)), None)


@lru_cache(maxsize=4096)
def spelling_of(name: str) -> str:
    """Without case, accents or punctuation. It never has a key's marks."""
    return " ".join(re.findall(r"[^\W_]+", fold(name))) or name.encode().hex()


def account_key(user_id: int) -> str:
    return f"@{user_id}"


def own_key(entry: Entry) -> str:
    """The key of a typed name, once it is told apart from its namesakes."""
    return f"{spelling_of(entry.name or entry.claimed_name)}#{entry.member}"


def roster_of(season: Season) -> Roster:
    """In four queries."""
    events = list(season.shown_events())
    members = Member.objects.filter(tournament__in=events, bot="")
    listed = members.filter(Q(entrant__first_round__isnull=False) | Q(entrant__status=Entrant.Status.ENTERED))
    columns = ("pk", "tournament", "entrant", "entrant__final_place", "user", "name", "claimed_name")
    entries = sorted(map(Entry._make, listed.order_by().values_list(*columns)), key=itemgetter(0))
    users = {
        user.pk: user
        for user in User.objects.filter(pk__in=among({each.user for each in entries if each.user}))
    }
    links = list(season.links.all())
    parted = {frozenset((link.key, link.other)) for link in links if not link.same}
    return Roster(events, _people(entries, users, links, parted), parted)


def _people(
    entries: list[Entry], users: dict[int, User], links: list[NameLink], parted: set[frozenset[str]]
) -> list[Person]:
    keys = _Keys(entries, apart={key for link in links for key in (link.key, link.other) if "#" in key})
    names = keys.names | {account_key(pk): str(user) for pk, user in users.items()}
    usernames = [Join(account_key(pk), spelling_of(user.username)) for pk, user in sorted(users.items())]
    evident = [
        join for join in keys.claims + usernames if join.other in names and frozenset(join) not in parted
    ]
    groups = _Groups([*(Join(link.key, link.other) for link in links if link.same), *evident])

    people: dict[str, Person] = {}
    namesakes = []
    # Accounts first: where one person would be in an event twice, it is a typed name that stands aside.
    for key, own in sorted(keys.entries.items(), key=lambda item: not item[0].startswith("@")):
        root = groups.root(key)
        person = people.setdefault(root, Person(root, names.get(root, names[key])))
        if user_id := own[0].user:
            person.user = users[user_id]
        namesakes += [_alone(each) for each in own if person.entries.setdefault(each.event, each) is not each]
    for key, name in names.items():
        if owner := people.get(groups.root(key)):
            owner.names[key] = name
    for join in groups.joins:
        if owner := people.get(groups.root(join.key)):
            owner.joins.append(join)
    return _numbered([*people.values(), *namesakes])


def _alone(entry: Entry) -> Person:
    key = own_key(entry)
    return Person(key, entry.name, entries={entry.event: entry}, names={key: entry.name})


class _Keys:
    """The entries under each key, how each typed key is best written, and which were claimed by accounts."""

    def __init__(self, entries: list[Entry], *, apart: set[str]) -> None:
        self.entries: defaultdict[str, list[Entry]] = defaultdict(list)
        self.names: dict[str, str] = {}
        self.claims: list[Join] = []
        members = {int(key.rpartition("#")[2]) for key in apart}
        for entry in entries:
            if typed := entry.name or entry.claimed_name:
                key = (
                    own_key(entry)
                    if entry.member in members and own_key(entry) in apart
                    else spelling_of(typed)
                )
                if (written := self.names.setdefault(key, typed)) != typed:
                    self.names[key] = max(written, typed, key=_care_taken)
            if entry.user:
                if typed:
                    self.claims.append(Join(account_key(entry.user), key))
                key = account_key(entry.user)
            self.entries[key].append(entry)


def _care_taken(name: str) -> tuple[bool, bool]:
    """Of one spelling, "José" is better than "Jose", and that than "JOSE"."""
    return not (name.isupper() or name.islower()), not name.isascii()


def _numbered(people: Iterable[Person]) -> list[Person]:
    ordered = sorted(people, key=lambda each: (spelling_of(each.name), "#" in each.key, each.pk))
    seen: Counter[str] = Counter()
    for person in ordered:
        seen[spelling_of(person.name)] += 1
        person.namesake = seen[spelling_of(person.name)]
    return ordered


class _Groups:
    """Keys joined in the order given. A join that would give one person two accounts is passed over."""

    def __init__(self, wanted: Iterable[Join]) -> None:
        self.joins: list[Join] = []
        self._above: dict[str, str] = {}
        with_account = set[str]()
        for join in wanted:
            roots = key, other = self.root(join.key), self.root(join.other)
            accounts = sum(root.startswith("@") or root in with_account for root in roots)
            if key != other and accounts < 2:
                self._above[key] = other
                self.joins.append(join)
                if accounts:
                    with_account.add(other)

    def root(self, key: str) -> str:
        while key in self._above:
            key = self._above[key]
        return key
