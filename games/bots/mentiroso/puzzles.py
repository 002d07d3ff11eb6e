"""Mentiroso's puzzles: the answer to a claim that gives the best chance of winning the hand.

Every legal move is played out in the same worlds, drawn from what the seat believes. Playouts take rivals
to follow simple habits, so a puzzle must also have a plain reason: a proof, or strong odds.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import combinations, cycle
from operator import or_
from random import Random

from common.types import Json
from games.bots.best_moves import Standard, Trials, clearly_best
from games.bots.mentiroso.beliefs import Beliefs, Doubt, doubt
from games.bots.mentiroso.explanations import THEMES, explain, theme_of
from games.bots.mentiroso.masks import TRUE_FOR, cards_of, mask_of
from games.bots.mentiroso.playout import Choice, answer_to, play_out
from games.bots.mentiroso.rounds import read_rounds
from games.bots.mentiroso.search import strong
from games.bots.mentiroso.simple import automatic
from games.bots.mentiroso.worlds import worlds
from games.bots.puzzles import Clue, Finder, Lines, Situation, Solution
from games.rules.cards import RANK, SUITS
from games.rules.game import Position, mover
from games.rules.mentiroso.claims import MAX_CARDS, is_true
from games.rules.wording import gettext_noop

#: In chance of winning the hand.
STANDARD = Standard(trials=300, equal=0.03, clear=0.12)
CHALLENGE: Json = {"type": "challenge"}
#: A larger hand has hundreds of plays, and is too far from winning for one of them to matter much.
_HAND_SIZES = range(2, 13)
#: The odds of a lie from which a challenge is well founded, and up to which it is rash.
_LIKELY, _UNLIKELY = 0.75, 0.25
#: Long hands are bots passing the same cards round, and more than a person would remember.
_MAX_EVENTS = 90
_DRAWS_A_WORLD = 41
_MAX_LINE = 6


def kinds_of_move(view: Json) -> list[list[Json]]:
    """Every answer to a claim, in groups that differ only by suits, or by swapping ranks held as often."""
    held = Counter(RANK.get(card) for card in view["hand"])
    kinds: dict[object, list[Json]] = {}
    for count in range(1, MAX_CARDS + 1):
        for cards in combinations(view["hand"], count):
            played = Counter(RANK.get(card) for card in cards)
            kind = sorted(
                (rank is None, rank == view["claim"], held[rank], times) for rank, times in played.items()
            )
            move = {"type": "play", "cards": list(cards), "claim": view["claim"]}
            kinds.setdefault(tuple(kind), []).append(move)
    return [[CHALLENGE], *kinds.values()]


def trials(view: Json, log: list[Json], kinds: Sequence[Sequence[Json]], rng: Random) -> Trials:
    """Each trial tries the next move of each kind."""
    me, true = view["seat"], TRUE_FOR[view["claim"]]
    choices = [cycle([Choice(mask_of(move.get("cards", ())), true) for move in kind]) for kind in kinds]
    for world in worlds(view, Beliefs(view, log), rng):
        habits = world.habits
        habits[me] = answer_to(habits[me - 1], habits[(me + 1) % len(habits)])
        luck = [rng.random() for _ in range(_DRAWS_A_WORLD)]
        yield [play_out(world, me, next(kind), cycle(luck)) for kind in choices]


def solve(view: Json, log: list[Json], rng: Random) -> Solution | None:
    if "challenge" not in view["actions"] or len(view["hand"]) not in _HAND_SIZES or len(log) > _MAX_EVENTS:
        return None
    seen = doubt(view, log)
    if _UNLIKELY < seen.chance < _LIKELY:
        return None
    kinds = kinds_of_move(view)
    if not (ranking := clearly_best(trials(view, log, kinds, rng), STANDARD)):
        return None
    best = [move for at in ranking.best for move in kinds[at]]
    greedy = automatic(view, log, rng)
    tempting = kinds[ranking.rest[0]][0] if greedy in best else greedy
    why = _reason(view, seen, best, tempting)
    return _solution(view, best, tempting, greedy, why) if why else None


def correct(view: Json, log: list[Json], played: Json, rng: Random) -> Solution | None:
    """The coach faults only a sure lie let through and a hopeless challenge, so only that is judged."""
    if "challenge" not in view["actions"]:
        return None
    seen, greedy = doubt(view, log), automatic(view, log, rng)
    plays = [move for kind in kinds_of_move(view)[1:] for move in kind]
    last_cards = [move for move in plays if len(move["cards"]) == len(view["hand"])]
    wins = [move for move in last_cards if _is_honest(move)]
    if seen.provable and played != CHALLENGE and played not in wins:
        return _solution(view, [CHALLENGE, *wins], played, greedy, _proof(view))
    # Last cards are always turned up, so a lie with them takes the pile as surely as the challenge.
    safe = wins or [move for move in plays if move not in last_cards]
    if seen.hopeless and played == CHALLENGE and safe:
        safe.sort(key=lambda move: (move != greedy, not _is_honest(move), len(move["cards"])))
        return _solution(view, safe, played, greedy, _trust(view, seen, "true_claim"))
    return None


def clues(view: Json, log: list[Json]) -> list[Clue]:
    """Only of the claimed rank: the other cards have no bearing on the claim."""
    if not view["claim"]:
        return []
    current, true = read_rounds(view, log)[-1], TRUE_FOR[view["claim"]]
    found = [Clue(gettext_noop("You put on this pile"), tuple(cards_of(current.seen())))]
    last = current.possible[view["last_play"]["seat"]]
    for seat, possible in enumerate(current.possible):
        if seat != view["seat"]:
            elsewhere = reduce(or_, current.possible[:seat] + current.possible[seat + 1 :])
            label = gettext_noop("You know that %(name)s began this round with")
            found.append(Clue(label, tuple(cards_of(possible & true & ~elsewhere)), seat))
    told = mask_of(view["hand"]) | mask_of(card for clue in found for card in clue.cards)
    ruled_out = reduce(or_, current.possible) & true & ~last & ~told
    label = gettext_noop("You know that %(name)s did not have")
    return [*found, Clue(label, tuple(cards_of(ruled_out)), view["last_play"]["seat"])]


def lines(situation: Situation, better: Json, worse: Json, rng: Random, real: bool) -> Lines:
    """Always on the real cards, until somebody takes the pile. Rivals play on if they honestly can."""

    def reply(view: Json, log: list[Json]) -> Json | None:
        if not view["pile"] or len(log) >= len(situation.events) + _MAX_LINE:
            return None
        return (strong if view["seat"] == situation.position.turn else automatic)(view, log, rng)

    return Lines(situation.position, situation.line(better, reply), situation.line(worse, reply))


def is_borne_out(position: Position, solution: Solution) -> bool:
    """A line in which the right challenge meets the truth, or the right bluff is called, teaches nothing."""
    cards, best = position.face_up(), solution.best[0]
    if (best == CHALLENGE) == cards["pile"][-1]["truthful"]:
        return False
    if best == CHALLENGE or _is_honest(best):
        return True
    next_hand = cards["hands"][(mover(position.turn) + 1) % len(cards["hands"])]
    return any(is_true(card, best["claim"]) for card in next_hand)


def _reason(view: Json, seen: Doubt, best: list[Json], tempting: Json) -> Json | None:
    if best == [CHALLENGE]:
        if seen.provable:
            return _proof(view)
        return _trust(view, seen, "likely_lie") if seen.chance >= _LIKELY else None
    if CHALLENGE in best or seen.chance > _UNLIKELY:
        return None
    if all(len(move["cards"]) == len(view["hand"]) for move in best):
        return None  # Nobody needs to be told to win at once.
    honest = [_is_honest(move) for move in best]
    if tempting == CHALLENGE:
        return _trust(view, seen, "true_claim" if any(honest) else "bluff")
    if not any(honest) and _is_honest(tempting) and all(_ranks_left(view, move) == 1 for move in best):
        return {"code": "one_rank_left"} if _ranks_left(view, tempting) > 1 else None
    return None


def _proof(view: Json) -> Json:
    held, count = sum(is_true(card, view["claim"]) for card in view["hand"]), view["last_play"]["count"]
    in_hand = not view["options"]["jokers"] and held + count > len(SUITS)
    code = "proof_in_hand" if in_hand else "proof_remembered"
    if not view["options"]["jokers"] and view["claim"] in view["discarded"]:
        code = "proof_discarded"
    return {"code": code, "held": held, "count": count}


def _trust(view: Json, seen: Doubt, code: str) -> Json:
    return {"code": code, "percent": round(100 * seen.chance), "pile": view["pile"]}


def _is_honest(move: Json) -> bool:
    return all(is_true(card, move["claim"]) for card in move["cards"])


def _ranks_left(view: Json, move: Json) -> int:
    return len({RANK[card] for card in view["hand"] if card in RANK and card not in move["cards"]})


_DIFFICULTY = {
    "proof_discarded": 900,
    "proof_in_hand": 900,
    "true_claim": 1000,
    "proof_remembered": 1150,
    "bluff": 1200,
    "likely_lie": 1300,
    "one_rank_left": 1400,
}


def _solution(view: Json, best: list[Json], tempting: Json, greedy: Json, why: Json) -> Solution:
    return Solution(
        best=best,
        exact=False,
        tempting=tempting,
        greedy_is_right=greedy in best,
        theme=theme_of(why),
        explanation=why,
        difficulty=_DIFFICULTY[why["code"]] + 250 * (greedy not in best) + 50 * (len(view["hand_sizes"]) - 2),
    )


FINDER = Finder(
    tables=[("strong",) * 3, ("strong", "strong", "casual"), ("casual",) * 3, ("strong",) * 2],
    solve=solve,
    correct=correct,
    lines=lines,
    clues=clues,
    explain=explain,
    task=gettext_noop("Challenge or play on? Find the move that gives you the best chance to win the hand."),
    themes=THEMES,
    obvious_kept=0.08,
    is_borne_out=is_borne_out,
)
