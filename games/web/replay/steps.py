"""A stored match played again by the rules, as steps that a page can draw without knowing them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from common.types import Json
from games.matches.models import Match
from games.matches.output import log
from games.rules.game import Position
from games.rules.visibility import Event


@dataclass(frozen=True, slots=True)
class Moment:
    #: How many moves of the match have been made. The first deal is 0.
    move: int
    position: Position
    events: Sequence[Event]


def moments(match: Match) -> Iterator[Moment]:
    """Raises RuleError if the stored moves don't follow from the seed."""
    if match.state is not None:
        forced = (
            () if match.is_live else set(match.moves.filter(forced=True).values_list("version", flat=True))
        )
        for number, (step, auto) in enumerate(log.replay(match)):
            events = log.of_step(step, auto=auto, forced=match.start_version + number in forced)
            yield Moment(number, step.position, events)


def outline(match: Match) -> Json:
    """Where each hand begins, the scores after it if it was finished, and the step of the result."""
    hands: list[Json] = []
    end = 0
    for moment in moments(match):
        for event in moment.events:
            if event.public["type"] == "score":
                hands[-1]["scores"] = list(moment.position.scores)
            elif event.public["type"] == "hand":
                hands.append({"first": moment.move, "scores": None})
        # A match that was cut short shows its last position, and takes a step more for the result.
        end = moment.move + (moment.position.turn is not None)
    return {"hands": hands, "end": end}


def steps_of_hand(match: Match, number: int, seat: int | None) -> list[Json]:
    """From a hand's deal to the move that ends it. Each view has only the keys that differ from the last."""
    steps: list[Json] = []
    before: Json = {}
    for moment in moments(match):
        position = moment.position
        if position.hand_number < number:
            continue
        if position.hand_number > number and not steps:
            break
        view = position.view(seat) | {"face_up": position.face_up()}
        changed = {key: value for key, value in view.items() if key not in before or before[key] != value}
        events = [event.seen_by(seat) for event in moment.events]
        steps.append({"move": moment.move, "view": changed, "events": events})
        if position.hand_number > number:
            break
        before = view
    return steps
