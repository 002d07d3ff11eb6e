"""A match: its terms, its state and its deadlines."""

import secrets
from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.bots.levels import hint_level
from games.matches.clock import AnyClock, Countdown, Pace, clock_from_columns
from games.matches.models.seat import Seat
from games.rules.catalog import GAMES
from games.rules.game import Game, Position
from games.rules.result import is_level, leaving_ends_match
from games.rules.shuffle import SEED_BYTES, Shuffle, commitment


def new_match_id() -> str:
    return get_random_string(16)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


class Match(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Waiting for players")
        STARTING = "starting", _("Starting")
        PLAYING = "playing", _("Being played")
        FINISHED = "finished", _("Finished")
        ABORTED = "aborted", _("Called off")

    class Cause(models.TextChoices):
        """Why a match was called off."""

        EMPTY = "empty", _("Nobody stayed at the table")
        NOT_READY = "not_ready", _("A player did not come")
        CLOSED = "closed", _("The host closed the table")
        LEFT = "left", _("A player left before the deal")
        DECLINED = "declined", _("The rematch was declined")
        UNACCEPTED = "unaccepted", _("The challenge was not accepted")
        ELSEWHERE = "elsewhere", _("A player sat down to another ranked match")
        SUSPENDED = "suspended", _("A player was suspended")
        STAFF = "staff", _("Staff called it off")
        TOURNAMENT = "tournament", _("Its tournament called it off")
        WALKOVER = "walkover", _("It was a walkover")
        IDLE = "idle", _("Nobody moved for 30 days")

    OVER = (Status.FINISHED, Status.ABORTED)
    UNFINISHED = (Status.OPEN, Status.STARTING, Status.PLAYING)

    id = models.CharField(primary_key=True, max_length=16, default=new_match_id, editable=False)
    game = models.CharField(_("game"), max_length=20)
    options = models.JSONField(_("options"))
    pace = models.CharField(_("pace"), max_length=4, choices=Pace, default=Pace.LIVE, db_default=Pace.LIVE)
    turn_seconds = models.PositiveIntegerField(_("seconds for each turn"))
    reserve_seconds = models.PositiveIntegerField(_("seconds in reserve"))
    ranked = models.BooleanField(_("ranked"), default=False)
    private = models.BooleanField(_("private"), default=False)
    # Arranged by a higher part, such as a tournament. Whoever does not come loses by walkover.
    is_fixture = models.BooleanField(default=False)
    # Unless its parties chose the moment themselves: then it is only called off.
    by_agreement = models.BooleanField(default=False, db_default=False, editable=False)
    # How long after the deal it ends on the score so far.
    limit_seconds = models.PositiveIntegerField(null=True)
    # How many of its sides go on to something else. While it is level at that line, it outlasts its limit.
    going_on = models.PositiveSmallIntegerField(null=True, editable=False)
    # Others play the same cards. So it has no hints or rematch, and its bots answer the same play alike.
    shared_deal = models.BooleanField(default=False, db_default=False, editable=False)
    # Until then, only those who have finished the same deal may see it: see output/secrecy.py.
    secret_until = models.DateTimeField(null=True, editable=False)
    # After so many hands it ends on the score so far, even if that is level.
    hand_limit = models.PositiveSmallIntegerField(null=True, editable=False)
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("host")
    )
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch_of")
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.OPEN)

    # The protocol's `version` rises when the status or the game changes, `revision` with every write.
    version = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0)
    # The versions at which the first hand and the current one were dealt, which is where their logs start.
    start_version = models.PositiveIntegerField(default=0)
    hand_version = models.PositiveIntegerField(default=0)

    # Both give away hidden cards. The seed is published once the match is revealed, the state never.
    seed = models.CharField(_("seed"), max_length=2 * SEED_BYTES, default=new_seed, editable=False)
    state = models.JSONField(null=True, editable=False)

    # The number of the seat to move, copied from the state so that a player's turns can be looked up.
    turn = models.PositiveSmallIntegerField(null=True, editable=False)
    # From this moment the seat to move spends its reserve. In a slow match, a `ready` is due by it too.
    turn_ends_at = models.DateTimeField(null=True)
    # While it is being played, when its limit runs out.
    ends_at = models.DateTimeField(null=True)
    # When the sweep must next look at this match, unless `ends_at` comes first.
    due_at = models.DateTimeField(_("next deadline"), null=True)
    # Unless it is live: how much of `Heartbeats.downtime` the moments above allow for. The rest is owed.
    credited = models.DurationField(default=timedelta, db_default=timedelta(), editable=False)

    result = models.JSONField(_("result"), null=True)
    # The `cause`, and the `seats` that it is about. Apart from the result, which goes into the record.
    called_off = models.JSONField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    started_at = models.DateTimeField(_("started"), null=True)
    finished_at = models.DateTimeField(_("ended"), null=True)

    #: Unless it is live, its `calls` when it was read. Whoever is in them has been notified.
    calls_made: frozenset[tuple[int, int]] = frozenset()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        indexes = [
            models.Index(name="match_due", fields=["pace", "due_at"], condition=Q(due_at__isnull=False)),
            models.Index(name="match_ends", fields=["ends_at"], condition=Q(ends_at__isnull=False)),
            models.Index(name="match_by_status", fields=["status", "-created_at"]),
            models.Index(name="match_by_pace", fields=["status", "pace", "-created_at"]),
            models.Index(
                name="match_in_the_lobby",
                fields=["status", "pace", "private", "-created_at"],
                condition=Q(started_at__isnull=True),
            ),
            models.Index(
                name="match_ended_in_public",
                fields=["-finished_at"],
                condition=Q(finished_at__isnull=False, private=False),
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="match_is_due_until_it_has_a_result",
                condition=Q(status__in=["finished", "aborted"], due_at__isnull=True, result__isnull=False)
                | Q(status__in=["open", "starting", "playing"], due_at__isnull=False, result__isnull=True),
            )
        ]

    def __str__(self) -> str:
        return self.id

    def get_absolute_url(self) -> str:
        return reverse("table:match", args=[self.id])

    @property
    def rules(self) -> Game:
        return GAMES[self.game]

    @property
    def clock(self) -> AnyClock:
        return clock_from_columns(self.pace, self.turn_seconds, self.reserve_seconds)

    @property
    def is_live(self) -> bool:
        """Whether its clock is one for people who are there together, as against a slow one or none."""
        return self.pace == Pace.LIVE

    @property
    def is_against_bots(self) -> bool:
        """Whether bots have every seat but one."""
        return bool(sum(bool(seat.bot) for seat in self.seated) == self.options["seats"] - 1)

    @property
    def is_solo(self) -> bool:
        """Untimed and against bots, as a quick game is. Nobody waits for its player, who is never called."""
        return self.pace == Pace.NONE and self.is_against_bots

    @property
    def deadline(self) -> datetime | None:
        """When it stops waiting. A slow match is due sooner than that, for its reminder."""
        return self.turn_ends_at if self.pace == Pace.SLOW and self.turn_ends_at else self.due_at

    @property
    def countdown(self) -> Countdown | None:
        """That of the seat to move."""
        seat = self.seat_to_move
        return Countdown(self.turn_ends_at, seat.reserve_left) if seat and self.turn_ends_at else None

    @property
    def is_over(self) -> bool:
        return self.status in self.OVER

    @property
    def is_secret(self) -> bool:
        return self.secret_until is not None and timezone.now() < self.secret_until

    @property
    def is_revealed(self) -> bool:
        """Whether anybody with its link may see its seed and all its cards."""
        return self.is_over and not self.is_secret

    @property
    def is_arranged(self) -> bool:
        """Whether people set it up themselves, as against the queue or a tournament."""
        return self.host_id is not None

    @property
    def gives_walkovers(self) -> bool:
        return self.is_fixture and not self.by_agreement

    @property
    def allows_hints(self) -> bool:
        practice = self.is_against_bots and not (self.ranked or self.is_fixture or self.shared_deal)
        return practice and hint_level(self.game) is not None

    @property
    def rematch_on_offer(self) -> "Match | None":
        """Its rematch, unless that is over or has filled without one of these people."""
        again = self.rematch
        if again is None or again.is_over:
            return None
        all_came = all(again.seat_of(seat.user_id) for seat in self.seated if seat.user_id)
        return again if all_came or again.status == self.Status.OPEN else None

    @property
    def is_walkover(self) -> bool:
        """Whether it ended before the deal for want of the seats that have `left`."""
        return self.is_over and self.state is None and any(seat.left for seat in self.seated)

    @property
    def is_deserted(self) -> bool:
        """Whether so many have left that it can't go on."""
        left = [seat.number for seat in self.seated if seat.left]
        bots = [seat.number for seat in self.seated if seat.bot]
        return leaving_ends_match(self.sides, left=left, bots=bots)

    @property
    def is_level(self) -> bool:
        """Whether the score so far would not say who goes on."""
        if self.going_on is None or self.position is None:
            return False
        left = [seat.number for seat in self.seated if seat.left]
        return is_level(self.position, self.sides, left=left, going_on=self.going_on)

    @property
    def is_in_overtime(self) -> bool:
        """Whether it was level at its limit, and now ends with the first hand after which it is not."""
        return bool(self.limit_seconds) and self.ends_at is None and self.status == self.Status.PLAYING

    @property
    def has_had_its_last_hand(self) -> bool:
        """Whether, short of its target, it is not to play the hand that has just been dealt."""
        if self.hand_limit and self.position:
            return self.position.hand_number > self.hand_limit
        return self.is_in_overtime and not self.is_level

    @property
    def sides(self) -> list[list[int]]:
        return self.rules.sides(self.options)

    @property
    def commitment(self) -> str:
        return commitment(bytes.fromhex(self.seed))

    @property
    def shuffle(self) -> Shuffle:
        cuts = ((seat and seat.cut) or "" for seat in self.chairs)
        return Shuffle(bytes.fromhex(self.seed), tuple(cuts))

    @cached_property
    def position(self) -> Position | None:
        return None if self.state is None else self.rules.load(self.options, self.state)

    @cached_property
    def seated(self) -> list[Seat]:
        """The seats that are taken, read once so that a change to one is seen by all that follows it."""
        return list(self.seats.select_related("user"))

    @property
    def chairs(self) -> list[Seat | None]:
        """Every place at the table in order, with None for a free one."""
        taken = {seat.number: seat for seat in self.seated}
        return [taken.get(number) for number in range(self.options["seats"])]

    @property
    def seat_to_move(self) -> Seat | None:
        if self.status != self.Status.PLAYING or self.position is None:
            return None
        turn = self.position.turn
        for seat in self.seated:  # a plain loop, since each move asks many times
            if seat.number == turn:
                return seat
        return None

    @property
    def is_sites_turn(self) -> bool:
        seat = self.seat_to_move
        return seat is not None and seat.played_by_site

    @property
    def takes_ready(self) -> bool:
        """Whether a `ready` counts now. Only a live table must be full first."""
        return self.status == self.Status.STARTING or (self.status == self.Status.OPEN and not self.is_live)

    @property
    def awaited(self) -> list[Seat]:
        """The people who must move, or must still say `ready`."""
        if self.takes_ready:
            return [seat for seat in self.seated if not seat.ready]
        return [seat for seat in self.seated if seat.number == self.turn and not seat.played_by_site]

    @property
    def calls(self) -> frozenset[tuple[int, int]]:
        """Each user whose time is running, with the version that they must answer."""
        seats = [] if self.status == self.Status.OPEN or self.is_solo else self.awaited
        return frozenset((seat.user_id, self.version) for seat in seats if seat.user_id)

    def seat_of(self, user_id: int | None) -> Seat | None:
        for seat in self.seated:
            if user_id and seat.user_id == user_id:
                return seat
        return None

    def side_of(self, seat_number: int) -> int:
        return next(side for side, numbers in enumerate(self.sides) if seat_number in numbers)

    def next_revision(self) -> "Match":
        """A shallow copy to make a change on. `copy` would go by way of pickling, at ten times the cost."""
        after = Match.__new__(Match)
        after.__dict__ = self.__dict__ | {"revision": self.revision + 1}
        return after

    def set_position(self, position: Position) -> None:
        if self.position is None or self.position.hand_number != position.hand_number:
            self.hand_version = self.version
        self.position = position
        self.state = position.dump()
        self.turn = position.turn

    def take_credit(self, downtime: timedelta) -> None:
        """Move its deadlines by what it is owed of the site's total. Whoever stores one stores all three."""
        owed, self.credited = downtime - self.credited, downtime
        self.due_at = self.due_at and self.due_at + owed
        self.turn_ends_at = self.turn_ends_at and self.turn_ends_at + owed
