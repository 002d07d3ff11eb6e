from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.bots.review import PlayedMatch
from games.matches.models import Match
from games.ratings.maths import Skill
from games.rules.record import PlayedMove
from games.rules.shuffle import Shuffle

#: After each right answer in a row, how long a mistake waits. One more, and it is learnt.
WAITS = [timedelta(days=days) for days in (1, 3, 7, 21)]
WAIT_AFTER_A_MISS = timedelta(minutes=10)


class Rated(models.Model):
    mu = models.FloatField(default=1500)
    sigma = models.FloatField(default=250)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)


class Puzzle(Rated):
    """A position from a match between bots, in which some moves are clearly the best."""

    game = models.CharField(max_length=20)
    options = models.JSONField()
    seed = models.CharField(max_length=64)
    cuts = models.JSONField()
    # From the match's first deal up to the position, each with its seat.
    moves = models.JSONField()
    seat = models.PositiveSmallIntegerField()
    best = models.JSONField()
    exact = models.BooleanField()
    theme = models.CharField(max_length=40)
    # A code and its facts, which say why the first of `best` beats the `tempting` move.
    explanation = models.JSONField()
    tempting = models.JSONField()

    class Meta:
        indexes = [models.Index(name="puzzle_by_rating", fields=["game", "mu"])]

    def __str__(self) -> str:
        return f"{self.game} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("practice:puzzle", args=[self.pk])

    @property
    def so_far(self) -> PlayedMatch:
        shuffle = Shuffle(bytes.fromhex(self.seed), tuple(self.cuts))
        return PlayedMatch(self.game, self.options, shuffle, [PlayedMove(*each) for each in self.moves])


class Solver(Rated):
    """How good someone is at one game's puzzles."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="solvers")
    game = models.CharField(max_length=20)
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_solver_a_game", fields=["user", "game"])]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.game}"


class Answer(models.Model):
    """Someone's first answer to a puzzle, which is the only one that counts."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="puzzle_answers")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="answers")
    move = models.JSONField()
    right = models.BooleanField()
    rating_change = models.SmallIntegerField()
    answered_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_answer_a_puzzle", fields=["user", "puzzle"])]

    def __str__(self) -> str:
        return f"{self.user_id} on {self.puzzle_id}"


class Mistake(models.Model):
    """A move that a review faulted, which comes back as a puzzle for the player who made it."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="mistakes")
    match = models.ForeignKey(Match, models.CASCADE, related_name="mistakes")
    # Which move of the match it was, from 1, and what the review said of it.
    move = models.PositiveIntegerField()
    remark = models.JSONField()
    # Right answers in a row, and when it is next to be asked: never, once it is learnt.
    streak = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(null=True, default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_mistake_a_move", fields=["match", "move"])]
        indexes = [models.Index(name="mistake_due", fields=["user", "due_at"])]

    def __str__(self) -> str:
        return f"{self.match_id}, move {self.move}"

    def get_absolute_url(self) -> str:
        return reverse("practice:mistake", args=[self.pk])

    def schedule_after(self, right: bool, now: datetime) -> tuple[int, datetime | None]:
        """The `streak` and `due_at` that follow an answer."""
        if not right:
            return 0, now + WAIT_AFTER_A_MISS
        return self.streak + 1, now + WAITS[self.streak] if self.streak < len(WAITS) else None
