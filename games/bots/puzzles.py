"""Puzzles: positions from matches between bots that have a clearly best move, on what the seat knows.

What is particular to a game is its `Finder`. Every `match` here has its moves up to the position in question.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from random import Random
from typing import Self

from common.types import Json
from common.worker_process import in_order
from games.bots.levels import bot_for
from games.bots.review import Decision, PlayedMatch, decisions_of
from games.bots.simulation import NamedBot, play_match
from games.rules.cards import Cards
from games.rules.catalog import GAMES, optional_part
from games.rules.game import Position, mover
from games.rules.record import PlayedMove
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event

Translate = Callable[[str], str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution:
    #: Every move that counts as right, as `Game.parse_move` gives it. The explanation is about the first.
    best: list[Json]
    #: Every card can be counted, and `best` is the moves that do best against the best replies.
    exact: bool
    #: The wrong move that the explanation sets against it.
    tempting: Json
    greedy_is_right: bool
    theme: str
    #: A `code`, and the facts that its sentence needs.
    explanation: Json
    #: A first guess at a rating, which solvers then correct.
    difficulty: int


@dataclass(frozen=True, slots=True)
class Puzzle:
    """The position after that many `moves` of that `hand`, from 1, of the record."""

    record: Json
    hand: int
    moves: int
    seat: int
    match: PlayedMatch
    solution: Solution

    def written(self) -> Json:
        solution = self.solution
        return {
            "record": self.record,
            "hand": self.hand,
            "moves": self.moves,
            "best": solution.best,
            "exact": solution.exact,
            "seat": self.seat,
            "theme": solution.theme,
            "difficulty": solution.difficulty,
            "tempting": solution.tempting,
            "explanation": solution.explanation,
        }


@dataclass(frozen=True, slots=True)
class Clue:
    """Cards that the seat would remember, and that someone who comes to the position can't see."""

    #: It may have `%(name)s`, for the player in `seat`.
    label: str
    cards: Cards
    seat: int | None = None


@dataclass(frozen=True, slots=True)
class Lines:
    """How play goes on from `start` after each of two moves. Each line begins with its move."""

    start: Position
    better: list[PlayedMove]
    worse: list[PlayedMove]
    #: The cards that the seat can't see lie in `start` as they might have, and not as they did.
    supposed: bool = False


@dataclass(frozen=True, slots=True)
class Situation:
    """A position, hidden cards and all, with the events of its hand."""

    position: Position
    events: tuple[Event, ...]
    shuffle: Shuffle

    @classmethod
    def of(cls, match: PlayedMatch) -> Self:
        step = GAMES[match.game].start(match.options, match.shuffle)
        situation = cls(step.position, step.events, match.shuffle)
        for played in match.moves:
            situation = situation.after(played.move)
        return situation

    def known(self) -> tuple[Json, list[Json]]:
        """The view and the log of the seat to move."""
        seat = mover(self.position.turn)
        return self.position.view(seat), [event.seen_by(seat) for event in self.events]

    def after(self, move: Json) -> Self:
        step = self.position.play(move, self.shuffle)
        dealt = [at for at, event in enumerate(step.events) if event.public["type"] == "hand"]
        events = step.events[dealt[-1] :] if dealt else self.events + step.events
        return replace(self, position=step.position, events=events)

    def line(self, first: Json, reply: Callable[[Json, list[Json]], Json | None]) -> list[PlayedMove]:
        """The move and each seat's reply in turn, until there is none or the hand ends."""
        situation, move, line = self, first, []
        while True:
            line.append(PlayedMove(mover(situation.position.turn), move))
            situation = situation.after(move)
            now = situation.position
            if now.turn is None or now.hand_number != self.position.hand_number:
                return line
            if (answer := reply(*situation.known())) is None:
                return line
            move = answer


@dataclass(frozen=True, slots=True, kw_only=True)
class Finder:
    """What `games/bots/NAME/puzzles.py` may give as `FINDER`."""

    #: The bots of the matches that are searched, by level and one a seat. Each match takes one of the tables.
    tables: Sequence[Sequence[str]]
    #: The answer, if one stands out and has a plain reason.
    solve: Callable[[Json, list[Json], Random], Solution | None]
    #: The answer where this move was played, however narrowly it is best. None if that move is as good.
    correct: Callable[[Json, list[Json], Json, Random], Solution | None]
    #: From the better move and the worse. The flag forbids supposing other cards than the real ones.
    lines: Callable[[Situation, Json, Json, Random, bool], Lines]
    clues: Callable[[Json, list[Json]], list[Clue]]
    explain: Callable[[Json, Translate], str]
    #: What a solver is asked to do, and each theme's label.
    task: str
    themes: Mapping[str, str]
    #: The share to keep of the puzzles that greed solves. With none, shunning the obvious would solve all.
    obvious_kept: float
    #: Whether the hidden cards lie so that the lines will show why. It picks puzzles, and never an answer.
    is_borne_out: Callable[[Position, Solution], bool] = lambda position, solution: True
    #: Whether a view's puzzle would be exact, and one in how many of a run of puzzles is.
    is_exact: Callable[[Json], bool] = lambda view: False
    exact_every: int | None = None


def finder_of(game_name: str) -> Finder | None:
    finder: Finder | None = optional_part(f"games.bots.{game_name}.puzzles", "FINDER")
    return finder


def find_puzzles(
    game_name: str, wanted: int, seed: object, *, jobs: int = 1, only_exact: bool = False
) -> Generator[Puzzle, None, None]:
    """The same ones for a seed, however many jobs look. Closing the generator stops the jobs."""
    return in_order(partial(_find_one, game_name, seed, only_exact), range(wanted), jobs=min(jobs, wanted))


def puzzles_in_match(game_name: str, seed: object, *, only_exact: bool = False) -> list[Puzzle]:
    """Bots play a match of one hand. It gives at most an exact puzzle and another, so no two are alike."""
    return _search_match(game_name, seed, [True] if only_exact else [True, False])


def _find_one(game_name: str, seed: object, only_exact: bool, index: int) -> Puzzle:
    """One puzzle of a run, counted from 0, from as many matches as it takes. It depends on no other."""
    every = _finder(game_name).exact_every
    exact = only_exact or (every is not None and index % every == 0)
    searches = (_search_match(game_name, f"{seed}|{index}|{attempt}", [exact]) for attempt in count())
    return next(chain.from_iterable(searches))


def _search_match(game_name: str, seed: object, exactness: Sequence[bool]) -> list[Puzzle]:
    game, finder, rng = GAMES[game_name], _finder(game_name), Random(f"puzzles|{seed}")
    bots = [NamedBot(level, bot_for(game_name, level)) for level in rng.choice(finder.tables)]
    played = play_match(game, game.options({"seats": len(bots), "target": 1}), bots, rng)
    match = PlayedMatch(game_name, played.options, played.shuffle, played.moves)
    decisions = list(decisions_of(match, 0, len(match.moves)))
    rng.shuffle(decisions)
    record, puzzles = played.record(), []
    for exact in exactness:
        for decision in (each for each in decisions if finder.is_exact(each.view) == exact):
            solution = finder.solve(decision.view, decision.log, rng)
            if not solution or (solution.greedy_is_right and rng.random() >= finder.obvious_kept):
                continue
            puzzle = _puzzle(record, match, decision, solution)
            if finder.is_borne_out(Situation.of(puzzle.match).position, solution):
                puzzles.append(puzzle)
                break
    return puzzles


def solve_mistake(match: PlayedMatch, played: Json, rng: Random) -> Solution | None:
    """What should have been played instead. None if, on a second look, nothing was better."""
    return _finder(match.game).correct(*Situation.of(match).known(), played, rng)


def lines(match: PlayedMatch, better: Json, worse: Json, rng: Random, *, real: bool = False) -> Lines:
    """The continuations that show why one move is better. They tell of hidden cards."""
    return _finder(match.game).lines(Situation.of(match), better, worse, rng, real)


def clues(match: PlayedMatch) -> list[Clue]:
    return [clue for clue in _finder(match.game).clues(*Situation.of(match).known()) if clue.cards]


def explain(game_name: str, explanation: Json, translate: Translate) -> str:
    return _finder(game_name).explain(explanation, translate)


def _finder(game_name: str) -> Finder:
    finder = finder_of(game_name)
    assert finder
    return finder


def _puzzle(record: Json, match: PlayedMatch, decision: Decision, solution: Solution) -> Puzzle:
    hand, made = decision.view["hand_number"], decision.number - 1
    earlier = sum(len(each["moves"]) for each in record["hands"][: hand - 1])
    so_far = replace(match, moves=match.moves[:made])
    return Puzzle(record, hand, made - earlier, decision.view["seat"], so_far, solution)
