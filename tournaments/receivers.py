"""What the rest of the site asks and tells of tournaments: about their matches, an account and a profile."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Value
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.personal_data import deleting_account, exported
from accounts.renaming.changes import renamed
from common.feeds import changed
from common.queries import prepared
from common.refusals import Refusal
from games.matches.models import Match
from games.matches.models.locks import lock_ladders, lock_matches, matches_to_resign
from games.matches.output import context, rulings
from games.matches.setup.entitlement import choosing_ranked
from games.matches.signals import barring_from_ranked, match_ended
from games.web.profiles.panels import profile_panel
from tournaments.desk import announcements
from tournaments.engine import control, log
from tournaments.engine.changes import TOPIC
from tournaments.engine.matches import busy
from tournaments.engine.matches.rulings import for_the_pages_of
from tournaments.entry import places, registration
from tournaments.models import Entrant, Invitation, Journal, LogEntry, Season, Table, Tournament
from tournaments.roster import merging
from tournaments.roster.table import table_of

Rows = Iterable[Mapping[str, Any]]

#: Acts that outlive a place on the list, and so hold names as text, with the ids of the `users` named.
NAMING = {
    "removed": ("name",),
    "substituted": ("name", "substitute"),
    "renamed": ("name", "new_name"),
    "claimed": ("name", "new_name"),
}
NOBODY = "—"

MAX_SHOWN = 10


@receiver(match_ended)
def ask_for_a_look(match: Match, **kwargs: object) -> None:
    if match.is_fixture:
        # Not before the commit: a tournament's row is never locked after a match's.
        # Nor as a `partial`, which has no name for Django to log if it fails.
        transaction.on_commit(lambda: _make_due(match.pk), robust=True)


def _make_due(match_id: str) -> None:
    table = Table.objects.filter(match=match_id, decided_at=None)
    Tournament.objects.filter(pk__in=table.values("round__tournament")).update(due_at=timezone.now())


@prepared
def _round_of(match_id: str) -> QuerySet[Any, Any]:
    tables = Table.objects.filter(match=match_id)
    return tables.values_list(
        "round__tournament",
        "round__tournament__name",
        "round__tournament__over_weeks",
        "round__number",
        "slot",
    )


@context.source
def tournament_of(match: Match) -> context.MatchContext | None:
    if not match.is_fixture:
        return None
    # A match that was called off is no longer its table's, but its seats still name entrants.
    found = _round_of(match.pk) or Tournament.objects.filter(entrants=match.seated[0].party).values_list(
        "pk", "name", "over_weeks", Value(0), Value("")
    )
    if not found:
        return None
    tournament_id, name, is_league, number, slot = found[0]
    stage = log.league_stage(number, slot) if is_league else _("Round %(number)s") % {"number": number}
    return context.MatchContext(
        name=name,
        stage=stage if number else "",
        url=reverse("tournaments:page", args=[tournament_id]),
        way_back=_("Back to the league") if is_league else _("Back to the tournament"),
    )


rulings.source(for_the_pages_of)


@receiver(choosing_ranked)
def refuse_while_awaited(user: User, **kwargs: object) -> None:
    if name := dict(busy.awaited()).get(user.pk):
        message = _("You have a match to play in “%(tournament)s” before you start a ranked one.")
        raise Refusal("playing", message % {"tournament": name})


@receiver(barring_from_ranked)
def those_awaited(user_ids: Collection[int], **_: object) -> Iterable[int]:
    return (user_id for user_id, _name in busy.awaited() if user_id in user_ids)


@exported("tournament_entries")
def entries(user: User) -> Rows:
    own = Entrant.objects.filter(members__user=user).select_related("tournament")
    for each in own.prefetch_related("members__user"):
        facts = {
            name: getattr(each, name) for name in ("status", "seed", "paid", "final_place", "entered_at")
        }
        yield {"id": each.tournament_id, "tournament": each.tournament.name, "entrant": str(each), **facts}


@exported("tournaments_organised")
def organised(user: User) -> Rows:
    own = Tournament.objects.filter(Q(organiser=user) | Q(co_organisers=user)).distinct()
    return own.order_by("created_at").values(
        "id", "name", "description", "game", "format", "status", "starts_at", "venue", "fee", "prizes"
    )


@exported("tournament_announcements")
def announced(user: User) -> Rows:
    return user.announcements.values("tournament", "text", "posted_at")


@exported("tournament_invitations")
def invitations(user: User) -> Rows:
    for each in _invitations_of(user).select_related("sender", "recipient", "entrant__tournament"):
        yield {
            "tournament": each.entrant.tournament.name,
            "from": str(each.sender),
            "to": str(each.recipient),
        }


@exported("seasons_organised")
def seasons_organised(user: User) -> Rows:
    return Season.run_by(user.pk).values("id", "name", "created_at", "finished_at")


@exported("season_results")
def season_results(user: User) -> Rows:
    """Among them, the typed names that are known to be the user's."""
    for season in Season.objects.filter(events__members__user=user).distinct().order_by("created_at"):
        table = table_of(season)
        # Playing in a public event does not let anyone into the private season that counts it.
        is_hidden = season.private and not season.events.filter(private=True, members__user=user).exists()
        for person in (each for each in table.roster.people if each.user == user):
            row = next((row for row in table.rows if row.person is person), None)
            standing = {"season": season.name, "place": row and row.place, "points": row and row.points}
            yield {"names": list(person.names.values()), **({} if is_hidden else standing)}


@receiver(deleting_account)
def forget(user: User, **_: object) -> None:
    """Results stay, under a nameless user. Whatever was still to come goes."""
    involved = _taken_part_in(user)
    showing = involved | _spoke_in(user)
    _lock_all_that_will_change(user, showing)
    _invitations_of(user).delete()
    announcements.take_down(user.announcements.all())
    for entrant in Entrant.objects.filter(members__user=user).select_related("tournament"):
        still_playing = entrant.tournament.status in places.UNDER_WAY and entrant.last_round is None
        if still_playing or not entrant.first_round:
            registration.withdraw(tournament_id=entrant.tournament_id, user=user)
    user.co_organised.clear()
    user.co_organised_seasons.clear()
    _give_up_organising(user)
    user.seasons.filter(events=None, co_organisers=None).delete()
    merging.forget(user)
    # Their pages show a name that is about to go.
    Tournament.objects.filter(pk__in=showing).update(revision=F("revision") + 1)
    for entry in _entries_naming(user):
        entry.details |= dict.fromkeys(NAMING[entry.act], NOBODY)
        entry.save(update_fields=["details"])
    # Journals hold names too, and no undo may bring back someone who has gone.
    Journal.objects.filter(entry__tournament__in=involved).delete()


@receiver(renamed)
def show_new_name(user: User, before: User, **_: object) -> None:
    """This part hears first, so it takes its tournaments before the matches' part takes any match."""
    showing = Tournament.objects.filter(pk__in=_taken_part_in(user) | _spoke_in(user))
    list(showing.select_for_update(no_key=True).order_by("pk").only("pk"))
    showing.update(revision=F("revision") + 1)
    # A pair takes its first player's name as its own when the second claims a place.
    Entrant.objects.filter(members__user=user, name=str(before)).update(name=str(user))
    for entry in _entries_naming(user):
        for key in NAMING[entry.act]:
            people = entry.details[key].split(" / ")
            entry.details[key] = " / ".join(str(user) if each == str(before) else each for each in people)
        entry.save(update_fields=["details"])
    changed(TOPIC)


def _taken_part_in(user: User) -> set[str]:
    return {
        *Tournament.objects.filter(members__user=user).values_list("pk", flat=True),
        *user.tournaments.values_list("pk", flat=True),
        *_invitations_of(user).values_list("entrant__tournament", flat=True),
        *(entry.tournament_id for entry in _entries_naming(user)),
    }


def _entries_naming(user: User) -> list[LogEntry]:
    entries = LogEntry.objects.filter(act__in=NAMING).iterator()
    return [entry for entry in entries if user.pk in entry.details["users"]]


def _spoke_in(user: User) -> set[str]:
    """As a co-organiser, or with an announcement."""
    appointed = LogEntry.objects.filter(act="appointed", details__user=user.pk)
    return {
        *appointed.values_list("tournament", flat=True),
        *user.announcements.values_list("tournament", flat=True),
    }


def _lock_all_that_will_change(user: User, tournament_ids: set[str]) -> None:
    """Ahead of time, or each withdrawal would ask for a tournament while holding a match and a ladder.

    This part is installed before the lower ones and so hears first. It takes their matches too.
    """
    tournaments = Tournament.objects.filter(pk__in=tournament_ids)
    list(tournaments.select_for_update(no_key=True).order_by("pk").only("pk"))
    to_call_off = Table.objects.filter(round__tournament__in=_stuck_without(user), decided_at=None)
    matches = Q(pk__in=matches_to_resign(user)) | Q(pk__in=to_call_off.values("match"))
    lock_ladders(lock_matches(Match.objects.filter(matches)))


def _give_up_organising(user: User) -> None:
    user.tournaments.filter(status=Tournament.Status.DRAFT).delete()
    for tournament in _stuck_without(user):
        control.cancel(tournament_id=tournament.pk, by=user)


def _stuck_without(user: User) -> QuerySet[Tournament]:
    """An online tournament runs by itself, and a co-organiser can run any other."""
    stuck = Q(status=Tournament.Status.PAUSED) | Q(
        online=False, status__in=[Tournament.Status.OPEN, Tournament.Status.RUNNING]
    )
    return user.tournaments.filter(stuck, co_organisers=None)


def _invitations_of(user: User) -> QuerySet[Invitation]:
    return Invitation.objects.filter(Q(sender=user) | Q(recipient=user))


@profile_panel
def tournaments_panel(request: HttpRequest, player: User) -> SafeString | None:
    entries = Entrant.objects.filter(members__user=player).exclude(
        ~Q(status=Entrant.Status.ENTERED), first_round=None
    )
    tournaments = (
        Tournament.objects.filter(Q(pk__in=entries.values("tournament")) | Q(organiser=player), private=False)
        .exclude(status__in=[Tournament.Status.DRAFT, Tournament.Status.CANCELLED])
        .annotate(place=Subquery(entries.filter(tournament=OuterRef("pk")).values("final_place")[:1]))
        .order_by("-starts_at")[:MAX_SHOWN]
    )
    if not tournaments:
        return None
    return render_to_string("tournaments/public/profile.html", {"tournaments": tournaments, "player": player})
