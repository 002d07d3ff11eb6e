"""Each game's coach, and the review that they write. docs/review.md gives its format."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.review import escoba, mentiroso
from games.bots.review.decisions import Decision, PlayedMatch, decisions

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Coach:
    #: What there is to say of a decision, if anything.
    judge: Callable[[Decision, Random], Json | None]
    #: A seat's figures and `moments`, from the remarks on its moves.
    sum_up: Callable[[Sequence[Json]], Json]
    #: How many moves make at most a second or so of work.
    piece: int


COACHES: Mapping[str, Coach] = {
    "escoba": Coach(escoba.judge, escoba.sum_up, piece=8),
    "mentiroso": Coach(mentiroso.judge, mentiroso.sum_up, piece=100),
}


def judge_piece(match: PlayedMatch, start: int) -> tuple[list[Json], int]:
    """Remarks on the next few moves, and where the piece after them starts."""
    coach = COACHES[match.game]
    stop = min(start + coach.piece, len(match.moves))
    remarks = [
        {"move": decision.number, "seat": decision.view["seat"], **remark}
        for decision in decisions(match, start, stop)
        # A seed for each move, so that a review comes out the same wherever it was interrupted.
        if (remark := coach.judge(decision, Random(decision.number))) is not None
    ]
    return remarks, stop


def write_review(match: PlayedMatch, remarks: Sequence[Json]) -> Json:
    seats = [
        COACHES[match.game].sum_up([remark for remark in remarks if remark["seat"] == seat])
        for seat in range(match.options["seats"])
    ]
    return {"format": FORMAT, "seats": seats, "remarks": list(remarks)}
