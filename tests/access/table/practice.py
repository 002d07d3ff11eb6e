import json

from games.rules.catalog import GAMES
from games.rules.shuffle import Shuffle
from games.web.practice.sandbox import Sandbox
from tests.access.rows import EVERYONE, get, post


def sandbox(*, to_move):
    game, shuffle = GAMES["escoba"], Shuffle(bytes(32), ("", ""))
    seat = (shuffle.first_dealer() + to_move) % 2
    return Sandbox.at(game, game.options(None), shuffle, seat=seat)


def a_move(world):
    mine = sandbox(to_move=True)
    return {"token": mine.token(), "move": json.dumps(mine.view["legal"][0])}


ROWS = [
    get("/practice/learn/escoba/", EVERYONE, shows='id="teacher"'),
    post("/practice/move/", EVERYONE, a_move, shows='"token"'),
    post(
        "/practice/reply/", EVERYONE, lambda world: {"token": sandbox(to_move=False).token()}, shows='"token"'
    ),
]
