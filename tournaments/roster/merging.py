"""What a season's organisers say of who is who. People are named by the id of any of their members."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from common.refusals import Refusal
from tournaments.models import Season
from tournaments.roster.people import Join, Person, Roster, account_key, own_key, roster_of, spelling_of


@contextmanager
def running(season_id: str, by: User) -> Iterator[Season]:
    """The locked season, for one of its organisers. Take this lock before any tournament's."""
    with transaction.atomic():
        season = Season.objects.select_for_update(no_key=True).filter(pk=season_id).first()
        if season is None or not season.is_run_by(by.pk):
            raise Refusal("forbidden", _("Only its organisers can change a season."))
        yield season


def merge(*, season_id: str, by: User, member_id: int, into: int) -> None:
    """The two become one person, who goes by the name of `into`."""
    with running(season_id, by) as season:
        roster = roster_of(season)
        one, other = _person(roster, member_id), _person(roster, into)
        if one is other:
            return
        names = {"one": one, "other": other}
        if one.user and other.user:
            raise Refusal("two_people", _("“%(one)s” and “%(other)s” are two accounts.") % names)
        _link(season, one.key, other.key, same=True)
        merged = _person(roster_of(season), into)
        if not one.could_be(other) or merged.entries != one.entries | other.entries:
            raise Refusal("two_people", _("“%(one)s” and “%(other)s” were both in one event.") % names)


def keep_apart(*, season_id: str, by: User, member_id: int, other_id: int) -> None:
    """Two who look alike are two people, and are not asked about again."""
    with running(season_id, by) as season:
        roster = roster_of(season)
        one, other = _person(roster, member_id), _person(roster, other_id)
        if one is not other:
            _link(season, one.key, other.key, same=False)


def part(*, season_id: str, by: User, join: Join) -> None:
    """Takes back one merge, or one that the roster made by itself."""
    with running(season_id, by) as season:
        if any(join in person.joins for person in roster_of(season).people):
            _link(season, *join, same=False)


def set_apart(*, season_id: str, by: User, member_id: int) -> None:
    """One event's entry was someone else's, of the same name."""
    with running(season_id, by) as season:
        person = _person(roster_of(season), member_id)
        entry = person.entry_of(member_id)
        if entry is None or entry.user:
            raise Refusal("invalid", _("An account is always the same person."))
        if len(person.entries) > 1:
            key = own_key(entry)
            _drop_merges_of(season, key)
            _link(season, key, spelling_of(entry.name), same=False)


def forget(user: User) -> None:
    """Nothing may tie a typed name to an account that is deleted."""
    key = account_key(user.pk)
    for season in Season.objects.filter(Q(links__key=key) | Q(links__other=key)).distinct():
        _drop_merges_of(season, key)
        season.links.filter(Q(key=key) | Q(other=key)).delete()
    user.entries.exclude(claimed_name="").update(claimed_name="")


def _drop_merges_of(season: Season, key: str) -> None:
    """Those who were joined through the key stay joined to each other."""
    merges = season.links.filter(Q(key=key) | Q(other=key), same=True)
    # What the key itself was merged into comes first, since they all go by that name.
    links = sorted(merges, key=lambda link: link.key != key)
    others = [link.other if link.key == key else link.key for link in links]
    merges.delete()
    for other in others[1:]:
        _link(season, other, others[0], same=True)


def _link(season: Season, key: str, other: str, *, same: bool) -> None:
    season.links.filter(key__in=(key, other), other__in=(key, other)).delete()
    season.links.create(key=key, other=other, same=same)


def _person(roster: Roster, member_id: int) -> Person:
    if (person := roster.person_of(member_id)) is None:
        raise Refusal("not_found", _("That person is not in the season any more."))
    return person
