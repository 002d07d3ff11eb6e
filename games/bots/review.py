"""Reviews a finished match: its game's coach judges each decision by what that seat could know then.

docs/records.md gives the format.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from common.types import Json
from games.rules.catalog import GAMES, optional_part
from games.rules.record import PlayedMove, Replay
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event

_MOMENTS = 3


@dataclass(frozen=True, slots=True)
class PlayedMatch:
    game: str
    options: Json
    shuffle: Shuffle
    moves: Sequence[PlayedMove]


@dataclass(frozen=True, slots=True)
class Decision:
    #: Which move of the match this is, from 1.
    number: int
    view: Json
    log: list[Json]
    move: Json
    auto: bool


@dataclass(frozen=True, slots=True)
class Fault:
    #: One of its coach's `kinds`.
    kind: str
    cost: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Coach:
    """What `games/bots/NAME/coach.py` may give as `COACH`."""

    #: Of its reviews. Stored ones are never rewritten, so a change of meaning needs the next number.
    format: int = 1
    #: What there is to say of a decision, if anything.
    judge: Callable[[Decision, Random], Json | None]
    #: A seat's figures and `moments`, from the remarks on its moves.
    sum_up: Callable[[Sequence[Json]], Json]
    #: How many moves make at most a second or so of work.
    piece: int
    #: The mistake that a remark reports, if any.
    fault: Callable[[Json], Fault | None]
    #: A move that avoids the mistake of a remark.
    better: Callable[[Decision, Json], Json]
    #: The label of each kind of mistake.
    kinds: Mapping[str, str]
    #: What mistakes cost, as a column's heading, and to how many decimals.
    cost_label: str
    cost_decimals: int
    #: The sentence for each code of a reason, if the game's `review.js` does not have its own.
    sentences: Mapping[str, str] = field(default_factory=dict)
    #: Each habit's label, and from the remarks on all seats, whether one seat showed it on each occasion.
    habits: Mapping[str, str] = field(default_factory=dict)
    habits_of: Callable[[Sequence[Json], int], Mapping[str, Sequence[bool]]] = lambda remarks, seat: {}


def coach_of(game_name: str) -> Coach | None:
    coach: Coach | None = optional_part(f"games.bots.{game_name}.coach", "COACH")
    return coach


def decisions_of(match: PlayedMatch, start: int, stop: int) -> Iterator[Decision]:
    """Those of `match.moves[start:stop]`. No hidden card gets past this function."""
    steps = Replay(GAMES[match.game], match.options, match.shuffle).steps(match.moves)
    of_hand: list[Event] = []
    for number, (played, (step, _auto)) in enumerate(zip(match.moves[:stop], steps, strict=False), start=1):
        for event in step.events:
            if event.public["type"] == "hand":
                of_hand.clear()
            of_hand.append(event)
        if number > start:
            log = [event.seen_by(played.seat) for event in of_hand]
            yield Decision(number, step.position.view(played.seat), log, played.move, played.auto)


def judge_piece(match: PlayedMatch, start: int) -> tuple[list[Json], int]:
    """Remarks on the next few moves, and where the piece after them starts."""
    coach = coach_of(match.game)
    assert coach
    stop = min(start + coach.piece, len(match.moves))
    remarks = [
        {"move": decision.number, "seat": decision.view["seat"], **remark}
        for decision in decisions_of(match, start, stop)
        # A seed for each move, so that a review comes out the same wherever it was interrupted.
        if (remark := coach.judge(decision, Random(decision.number))) is not None
    ]
    return remarks, stop


def write_review(match: PlayedMatch, remarks: Sequence[Json]) -> Json:
    coach = coach_of(match.game)
    assert coach
    seats = [
        coach.sum_up([remark for remark in remarks if remark["seat"] == seat])
        for seat in range(match.options["seats"])
    ]
    for seat, figures in enumerate(seats):
        if habits := coach.habits_of(remarks, seat):
            figures["habits"] = {name: [sum(shown), len(shown)] for name, shown in habits.items()}
    return {"format": coach.format, "seats": seats, "remarks": list(remarks)}


def figures_of(decisions: Sequence[Json], mistakes: Sequence[Json]) -> Json:
    """For a coach's `sum_up`, from a seat's remarks and those of them that report a mistake and its cost."""
    costliest = sorted(mistakes, key=lambda remark: -remark["cost"])
    return {
        "decisions": len(decisions),
        "mistakes": len(mistakes),
        "accuracy": round(1 - len(mistakes) / len(decisions), 3) if decisions else None,
        "cost": round(sum(remark["cost"] for remark in costliest), 2),
        "moments": [remark["move"] for remark in costliest[:_MOMENTS]],
    }


def faults_in(game_name: str, review: Json, seat: int) -> dict[int, Fault]:
    """A seat's mistakes, by the numbers of their moves."""
    coach = coach_of(game_name)
    assert coach
    own = (remark for remark in review["remarks"] if remark["seat"] == seat)
    return {remark["move"]: fault for remark in own if (fault := coach.fault(remark))}


def digest(game_name: str, review: Json) -> list[Json]:
    """For each seat, how many `decisions` it made itself, its `habits`, and its `faults` by kind and cost."""
    deciders = [remark["seat"] for remark in review["remarks"] if remark["verdict"] != "automatic"]
    return [
        {
            "format": review["format"],
            "habits": review["seats"][seat].get("habits", {}),
            "decisions": deciders.count(seat),
            "faults": [[fault.kind, fault.cost] for fault in faults_in(game_name, review, seat).values()],
        }
        for seat in range(len(review["seats"]))
    ]


def is_sound(game_name: str, decision: Decision) -> bool:
    """Whether a review would have let this move pass, had it been played."""
    coach = coach_of(game_name)
    assert coach
    remark = coach.judge(decision, Random(decision.number))
    return remark is None or coach.fault(remark) is None
