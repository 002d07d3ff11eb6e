"""Staff overwrite the stored words, so that no page, paper or export can show them.

The old words go to the moderation log. Undoing puts back each one that nobody has changed since.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

from django.apps import apps
from django.db import transaction
from django.db.models import F, Model, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.names import fold
from accounts.notifications import inbox
from accounts.notifications.models import Notification
from common.feeds import changed
from common.refusals import Refusal
from common.types import Json
from tournaments.desk import announcements
from tournaments.engine.changes import TOPIC, changing
from tournaments.entry import names
from tournaments.models import Announcement, Entrant, Member, Season, Tournament
from tournaments.models.barred import BarsNames, mark_of


class Edit(NamedTuple):
    model: str
    pk: int | str
    field: str
    was: object
    now: object


class Rewrite:
    """One act's changes to rows whose locks the caller holds."""

    def __init__(self) -> None:
        self._edits: list[Edit] = []
        self._bars: list[tuple[str, str, str]] = []

    def set(self, row: Model, **values: object) -> None:
        for field, value in values.items():
            self._edits.append(Edit(row._meta.model_name or "", row.pk, field, getattr(row, field), value))
            setattr(row, field, value)
        row.save(update_fields=values)

    def bar(self, owner: BarsNames, name: str, *, instead: str) -> None:
        if (mark := mark_of(name)) != mark_of(instead):
            self._bars.append((owner._meta.model_name or "", owner.pk, mark))
            owner.barred_names.append(mark)
            owner.save(update_fields=["barred_names"])

    def kept(self, events: Iterable[Tournament] = ()) -> Json:
        return {"edits": self._edits, "bars": self._bars, "events": [each.pk for each in events]}


def _put_back(kept: Json) -> None:
    for edit in map(Edit._make, kept.get("edits", ())):
        _row(edit.model, edit.pk).filter(**{edit.field: edit.now}).update(**{edit.field: edit.was})
    for model, pk, mark in kept.get("bars", ()):
        for owner in _row(model, pk):
            owner.barred_names.remove(mark)
            owner.save(update_fields=["barred_names"])


def _row(model: str, pk: int | str) -> QuerySet[Any]:
    return QuerySet(apps.get_model("tournaments", model)).filter(pk=pk)


@contextmanager
def _changing_all(events: QuerySet[Tournament]) -> Iterator[list[Tournament]]:
    with ExitStack() as locks:
        ids = events.order_by("pk").values_list("pk", flat=True)
        yield [locks.enter_context(changing(pk)) for pk in ids]


def _checked(name: str, row: Model, owner: BarsNames, field: str = "name") -> str:
    if not (name := " ".join(name.split())):
        raise Refusal("no_name", _("Type the new name."))
    names.check_length(name, getattr(type(row), field).field.max_length)
    owner.check_not_barred(name)  # The way back to it is to undo.
    return name


def namesakes_of(event: Tournament) -> QuerySet[Tournament]:
    """Itself, and its organiser's others of that name, such as the rest of a series."""
    same = Q(organiser=event.organiser_id, name=event.name, hidden=False)
    return Tournament.objects.filter(same | Q(pk=event.pk))


def rename_event(event: Tournament, name: str) -> Json:
    name, rewrite = _checked(name, event, event), Rewrite()
    with _changing_all(namesakes_of(event)) as events:
        for each in events:
            rewrite.bar(each, each.name, instead=name)
            rewrite.set(each, name=name)
            _reword_news(each)
    return rewrite.kept(events)


def hide_event(event: Tournament) -> Json:
    """Its entrants can play on, at the same address. Its name is stored in the language of whoever acts."""
    name, rewrite = _("Hidden tournament"), Rewrite()
    with changing(event.pk) as event:
        rewrite.bar(event, event.name, instead=name)
        rewrite.set(event, name=name, hidden=True, **Tournament.WHILE_HIDDEN)
        announcements.clear_from_inboxes(event.announcements.all())
        inbox.remove(_news_of(event).filter(facts__terms__has_key="venue"))
        _reword_news(event)
    return rewrite.kept([event])


def restore_events(kept: Json) -> None:
    with _changing_all(Tournament.objects.filter(pk__in=kept.get("events", ()))) as events:
        _put_back(kept)
        for each in events:
            each.refresh_from_db()
            _reword_news(each)


def _news_of(event: Tournament) -> QuerySet[Notification]:
    of_it = Q(about__startswith=f"tournament:{event.pk}:") | Q(url__startswith=event.get_absolute_url())
    return Notification.objects.filter(of_it, facts__has_key="tournament")


def _reword_news(event: Tournament) -> None:
    """After the commit, since whoever holds a tournament's lock must wait for no notification."""

    def reword() -> None:
        for pk, facts in _news_of(event).values_list("pk", "facts"):
            reason = {"reason": event.cancel_reason} if "reason" in facts else {}
            Notification.objects.filter(pk=pk).update(facts=facts | reason | {"tournament": event.name})
        changed(inbox.TOPIC)

    transaction.on_commit(reword, robust=True)


def related_to(event: Tournament) -> QuerySet[Tournament]:
    """Itself, and the others of its series and its season, whose lists are often copies of each other."""
    related = Q(pk=event.pk)
    if event.series:
        related |= Q(series=event.series)
    if event.season_id:
        related |= Q(season=event.season_id)
    return Tournament.objects.filter(related)


def rename_typed(row: Entrant | Member, field: str, name: str) -> Json:
    return _replace_typed(row, field, _checked(name, row, row.tournament, field))


def hide_typed(row: Entrant | Member, field: str) -> Json:
    """A pair goes by its players' names, and whoever has no other name by a number."""
    return _replace_typed(row, field, f"#{row.pk}" if isinstance(row, Member) else "")


def _replace_typed(row: Entrant | Member, field: str, name: str) -> Json:
    """In all the related events alike, so that a season still counts one person."""
    old, rewrite = getattr(row, field), Rewrite()
    fields = [field, "claimed_name"] if isinstance(row, Member) else [field]
    with _changing_all(related_to(row.tournament)) as events:
        for event in events:
            rewrite.bar(event, old, instead=name)
            for each in event.members.all() if isinstance(row, Member) else event.entrants.all():
                if copies := [one for one in fields if fold(getattr(each, one)) == fold(old)]:
                    is_nameless = field == "name" and not name and not entrant_of(each).members.exists()
                    rewrite.set(each, **dict.fromkeys(copies, f"#{each.pk}" if is_nameless else name))
                    if name and field == "name":
                        _check_stands_out(event, entrant_of(each))
    return rewrite.kept(events)


def entrant_of(row: Entrant | Member) -> Entrant:
    return row.entrant if isinstance(row, Member) else row


def _check_stands_out(event: Tournament, entrant: Entrant) -> None:
    names.TakenNames(event, apart_from=entrant).check(str(entrant), names.players_of(entrant))


def hide_announcement(announcement: Announcement) -> Json:
    with changing(announcement.tournament_id):
        Announcement.objects.filter(pk=announcement.pk).update(hidden=True)
        announcements.clear_from_inboxes([announcement])
    return {}


def show_announcement(announcement: Announcement) -> None:
    with changing(announcement.tournament_id):
        Announcement.objects.filter(pk=announcement.pk).update(hidden=False)


def rename_season(season: Season, name: str) -> Json:
    return _rewrite_season(season, {"name": _checked(name, season, season)})


def hide_season(season: Season) -> Json:
    return _rewrite_season(season, {"name": _("Hidden season"), "unlisted": True})


def is_hidden(season: Season) -> bool:
    return season.name == _("Hidden season")


def unlist_season(season: Season) -> Json:
    return _rewrite_season(season, {"unlisted": True})


def restore_season(season: Season, kept: Json) -> None:
    with _changing_season(season):
        _put_back(kept)


def _rewrite_season(season: Season, values: Mapping[str, Any]) -> Json:
    rewrite = Rewrite()
    with _changing_season(season) as season:
        rewrite.bar(season, season.name, instead=values.get("name", season.name))
        rewrite.set(season, **values)
    return rewrite.kept()


@contextmanager
def _changing_season(season: Season) -> Iterator[Season]:
    yield Season.objects.select_for_update(no_key=True).get(pk=season.pk)
    season.events.update(revision=F("revision") + 1)  # Their pages name it.
    changed(TOPIC)
