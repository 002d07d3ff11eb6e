"""A plain minimax for Escoba's last deal, to check exact puzzles. It uses only the rules."""

from common.types import Json
from games.rules.catalog import GAMES
from games.rules.game import Position
from games.rules.shuffle import Shuffle


def best_moves(puzzle: Json) -> list[Json]:
    """For a line of `tapete puzzles`: the moves that give the greatest lead against the best replies."""
    game, record = GAMES["escoba"], puzzle["record"]
    shuffle = Shuffle(bytes.fromhex(record["seed"]), tuple(record["cuts"]))
    *earlier, hand = record["hands"][: puzzle["hand"]]
    position = game.start(record["options"], shuffle).position
    for made in [*(move for each in earlier for move in each["moves"]), *hand["moves"][: puzzle["moves"]]]:
        position = position.play(game.parse_move(made), shuffle).position
    me = position.turn
    assert me is not None

    def lead(before: Position, move: Json) -> int:
        step = before.play(move, shuffle)
        for event in step.events:
            if event.public["type"] == "score":
                return int(event.public["points"][me] - event.public["points"][1 - me])
        after = step.position
        leads = [lead(after, reply) for reply in after.view(after.turn)["legal"]]
        return max(leads) if after.turn == me else min(leads)

    moves = position.view(me)["legal"]
    leads = [lead(position, move) for move in moves]
    return [move for move, each in zip(moves, leads, strict=True) if each == max(leads)]
