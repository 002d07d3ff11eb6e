"""A position as its solver is shown it, and what they are told once they have answered."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Self

from django.utils.translation import gettext

from common.types import Json
from games.bots import puzzles as engine
from games.bots.review import PlayedMatch
from games.practice.models import Puzzle
from games.practice.playing import thought
from games.practice.puzzles.second_try import SecondTry
from games.practice.sandbox import Sandbox
from games.rules.catalog import GAMES
from games.rules.record import PlayedMove


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdict:
    right: bool
    played: Json
    #: The two moves that the explanation compares.
    better: Json
    worse: Json
    theme: str = ""
    explanation: Json | None = None


@dataclass(frozen=True)
class Question:
    #: With its moves up to the position.
    match: PlayedMatch
    seat: int
    #: That of the bots in the other seats.
    level: str = "casual"

    @classmethod
    def of_mistake(cls, again: SecondTry) -> Self:
        return cls(again.so_far, again.seat, again.level)

    @cached_property
    def sandbox(self) -> Sandbox:
        match, game = self.match, GAMES[self.match.game]
        moves = [each.move for each in match.moves]
        return Sandbox.at(game, match.options, match.shuffle, moves, seat=self.seat, level=self.level)

    @property
    def finder(self) -> engine.Finder:
        finder = engine.finder_of(self.match.game)
        assert finder
        return finder

    def posed(self) -> Json:
        """Only what the seat knows. It has no token either, with which a page could try moves out."""
        clues = [
            {"label": gettext(clue.label), "cards": clue.cards, "seat": clue.seat}
            for clue in engine.clues(self.match)
        ]
        return {"state": self.sandbox.state(whole_log=True), "clues": clues}

    def legal(self, move: object) -> Json:
        """The move in its one spelling, or the Refusal that a live table would give."""
        self.sandbox.after(move)
        return self.sandbox.game.parse_move(move)

    def told(self, verdict: Verdict, *, network: str) -> Json:
        """The verdict in words, with the states that follow each of the moves that it compares."""
        lines = thought(network, engine.lines, self.match, verdict.better, verdict.worse, Random(0))
        start = replace(self.sandbox, position=lines.start)
        why, game = verdict.explanation, self.match.game
        return {
            "right": verdict.right,
            "theme": gettext(self.finder.themes[verdict.theme])
            if verdict.theme in self.finder.themes
            else "",
            "explanation": engine.explain(game, why, gettext) if why else "",
            "supposed": lines.supposed,
            "lines": [
                {"move": move, "own": move == verdict.played, "states": _states(start, line)}
                for move, line in ((verdict.better, lines.better), (verdict.worse, lines.worse))
            ],
        }


def judge_puzzle(puzzle: Puzzle, move: Json, *, network: str) -> Verdict:
    """A wrong move gets an explanation of its own, where a second look finds one."""
    verdict = Verdict(
        right=move in puzzle.best,
        played=move,
        better=puzzle.best[0],
        worse=puzzle.tempting,
        theme=puzzle.theme,
        explanation=puzzle.explanation,
    )
    if not verdict.right and move != puzzle.tempting:
        own = thought(network, engine.solve_mistake, puzzle.so_far, move, Random(0))
        if own and own.best[0] in puzzle.best:
            return replace(verdict, better=own.best[0], worse=move, explanation=own.explanation)
    return verdict


def judge_mistake(question: Question, again: SecondTry, move: Json, *, right: bool, network: str) -> Verdict:
    """A right answer is set against the move of the match."""
    worse = again.played if right else move
    verdict = Verdict(right=right, played=move, better=again.better, worse=worse)
    solution = thought(network, engine.solve_mistake, question.match, worse, Random(0))
    if solution is None:
        return verdict
    return replace(verdict, better=solution.best[0], theme=solution.theme, explanation=solution.explanation)


def _states(sandbox: Sandbox, line: list[PlayedMove]) -> list[Json]:
    states = []
    for played in line:
        sandbox = sandbox.after(played.move)
        states.append(sandbox.state())
    return states
