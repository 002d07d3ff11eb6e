"""Mentiroso's puzzles: turns at which a tempting move costs much of the hand, for a plain reason.

Every move that a review would let pass is right.
"""

from functools import reduce
from itertools import combinations
from operator import or_
from random import Random

from common.types import Json
from games.bots.mentiroso.appraisal import is_lie
from games.bots.mentiroso.costs import MISTAKE, Costs
from games.bots.mentiroso.explanations import THEMES, explain, theme_of
from games.bots.mentiroso.masks import TRUE_FOR, cards_of, mask_of
from games.bots.mentiroso.player import expert
from games.bots.mentiroso.reasons import reason
from games.bots.mentiroso.rounds import current_round
from games.bots.mentiroso.simple import automatic
from games.bots.puzzles import Clue, Finder, Lines, Situation, Solution
from games.rules.cards import RANK, RANKS
from games.rules.game import Position, mover
from games.rules.mentiroso.claims import MAX_CARDS, is_true
from games.rules.wording import gettext_noop

CHALLENGE: Json = {"type": "challenge"}
#: The least that a puzzle's tempting move costs.
CLEAR = 0.08
#: A wrong move that costs less than this is a matter of opinion. Few of a puzzle's may be.
_DOUBTFUL, _MAX_DOUBTFUL = 0.065, 0.2
#: A larger hand has thousands of leads, and is too far from winning for one of them to matter much.
_HAND_SIZES = range(2, 11)
#: Long hands are bots passing the same cards round, and more than a person would remember.
_MAX_EVENTS = 90
_MAX_LINE = 6
#: The reasons that are plain enough for a puzzle.
_DIFFICULTY = {
    "proof_discarded": 900,
    "proof_in_hand": 900,
    "true_claim": 1000,
    "needless_lie": 1000,
    "overclaimed": 1100,
    "proof_remembered": 1150,
    "bluff": 1200,
    "too_few": 1200,
    "likely_lie": 1300,
    "next_holds": 1300,
    "next_lacks": 1350,
    "joker_spent": 1350,
    "one_rank_left": 1400,
    "ranks_left": 1400,
    "keep_true": 1450,
}


def legal_moves(view: Json) -> list[Json]:
    claims = [view["claim"]] if view["claim"] else RANKS[view["options"]["pack"]]
    plays = [
        {"type": "play", "cards": list(cards), "claim": claim}
        for count in range(1, MAX_CARDS + 1)
        for cards in combinations(view["hand"], count)
        for claim in claims
    ]
    return [CHALLENGE, *plays] if view["pile"] else plays


def solve(view: Json, log: list[Json], rng: Random) -> Solution | None:
    if "play" not in view["actions"] or len(view["hand"]) not in _HAND_SIZES or len(log) > _MAX_EVENTS:
        return None
    costs, greedy = Costs(view, log), automatic(view, log, rng)
    obvious = [greedy, *_plain_moves(view)]
    dear = (move for move, cost in zip(obvious, costs.of(obvious), strict=True) if cost >= CLEAR)
    tempting = next(dear, None)
    if tempting is None:
        return None
    better = costs.instead_of(tempting)
    why = reason(costs.appraisal, played=tempting, better=better)
    if why["code"] not in _DIFFICULTY:
        return None
    moves = legal_moves(view)
    priced = list(zip(moves, costs.of(moves), strict=True))
    wrong = [cost for _, cost in priced if cost >= MISTAKE]
    if sum(cost < _DOUBTFUL for cost in wrong) > _MAX_DOUBTFUL * len(wrong):
        return None
    if len(wrong) < len(moves) / 3:
        return None  # A guess would do.
    best = [better, *(move for move, cost in priced if cost < MISTAKE and move != better)]
    return _solution(view, best, tempting, greedy in best, why)


def correct(view: Json, log: list[Json], played: Json, rng: Random) -> Solution | None:
    """Its `best` is only the mix, since a large hand has tens of thousands of moves."""
    if "play" not in view["actions"]:
        return None
    costs = Costs(view, log)
    cost, of_greed = costs.of([played, automatic(view, log, rng)])
    if cost < MISTAKE:
        return None
    better = costs.instead_of(played)
    best = [better, *(move for move in costs.mix if move != better)]
    why = reason(costs.appraisal, played=played, better=better)
    return _solution(view, best, played, of_greed < MISTAKE, why)


def clues(view: Json, log: list[Json]) -> list[Clue]:
    """What rivals are known to have had, and what the claim's maker or the leader's follower had not."""
    current, me = current_round(view, log), view["seat"]
    found = [Clue(gettext_noop("You put on this pile"), tuple(cards_of(current.seen())))]
    for seat, possible in enumerate(current.possible):
        if seat != me:
            elsewhere = reduce(or_, current.possible[:seat] + current.possible[seat + 1 :])
            label = gettext_noop("You know that %(name)s began this round with")
            found.append(Clue(label, tuple(cards_of(possible & ~elsewhere)), seat))
    rival = view["last_play"]["seat"] if view["pile"] else (me + 1) % len(current.possible)
    told = mask_of(view["hand"]) | mask_of(card for clue in found for card in clue.cards)
    ruled_out = reduce(or_, current.possible) & ~current.possible[rival] & ~told
    if view["pile"]:
        ruled_out &= TRUE_FOR[view["claim"]]
    return [
        *found,
        Clue(gettext_noop("You know that %(name)s did not have"), tuple(cards_of(ruled_out)), rival),
    ]


def lines(situation: Situation, better: Json, worse: Json, rng: Random, real: bool) -> Lines:
    """Always on the real cards, until somebody takes the pile. Rivals play on if they honestly can."""

    def reply(view: Json, log: list[Json]) -> Json | None:
        if not view["pile"] or len(log) >= len(situation.events) + _MAX_LINE:
            return None
        return (expert if view["seat"] == situation.position.turn else automatic)(view, log, rng)

    return Lines(situation.position, situation.line(better, reply), situation.line(worse, reply))


def is_borne_out(position: Position, solution: Solution) -> bool:
    """A line in which the right challenge meets the truth, or the right bluff is called, teaches nothing."""
    cards, best = position.face_up(), solution.best[0]
    if CHALLENGE in (best, solution.tempting) and (best == CHALLENGE) == cards["pile"][-1]["truthful"]:
        return False
    next_hand = cards["hands"][(mover(position.turn) + 1) % len(cards["hands"])]
    return not is_lie(best) or any(is_true(card, best["claim"]) for card in next_hand)


def _plain_moves(view: Json) -> list[Json]:
    """What comes first to mind: the challenge, and the true cards of a rank or else the least lie."""
    hand = view["hand"]
    claims = [view["claim"]] if view["pile"] else sorted({RANK[card] for card in hand if card in RANK})
    plays = [
        {
            "type": "play",
            "cards": [card for card in hand if is_true(card, claim)][:MAX_CARDS] or hand[:1],
            "claim": claim,
        }
        for claim in claims
    ]
    return [CHALLENGE, *plays] if view["pile"] else plays


def _solution(view: Json, best: list[Json], tempting: Json, greedy_is_right: bool, why: Json) -> Solution:
    difficulty = _DIFFICULTY.get(why["code"], max(_DIFFICULTY.values()))
    return Solution(
        best=best,
        exact=False,
        tempting=tempting,
        greedy_is_right=greedy_is_right,
        theme=theme_of(why),
        explanation=why,
        difficulty=difficulty + 250 * (not greedy_is_right) + 50 * (len(view["hand_sizes"]) - 2),
    )


FINDER = Finder(
    tables=[("strong",) * 3, ("strong", "strong", "casual"), ("casual",) * 3, ("strong",) * 2],
    solve=solve,
    correct=correct,
    lines=lines,
    clues=clues,
    explain=explain,
    task=gettext_noop("Find the move that gives you the best chance to win the hand."),
    themes=THEMES,
    obvious_kept=0.2,
    is_borne_out=is_borne_out,
)
