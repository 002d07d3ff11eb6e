import json

from games.practice.models import Puzzle
from games.practice.sandbox import Sandbox
from games.rules.catalog import GAMES
from games.rules.shuffle import Shuffle
from tests.access.rows import EVERYONE, NOBODY, PLAYER, get, post


def sandbox(*, to_move):
    game, shuffle = GAMES["escoba"], Shuffle(bytes(32), ("", ""))
    seat = (shuffle.first_dealer() + to_move) % 2
    return Sandbox.at(game, game.options(None), shuffle, seat=seat)


def as_field(move):
    """A form's braces would be taken for the names of ids."""
    return json.dumps(move).replace("{", "{{").replace("}", "}}")


def a_move(world):
    mine = sandbox(to_move=True)
    return {"token": mine.token(), "move": as_field(mine.view["legal"][0])}


def a_solution(world):
    return {"move": as_field(Puzzle.objects.get(pk=world.ids["puzzle"]).best[0])}


def a_correction(world):
    return {"move": as_field(world.better_move)}


ROWS = [
    get("/practice/learn/escoba/", EVERYONE, shows='id="teacher"'),
    get("/practice/", EVERYONE, shows="Puzzles"),
    get("/practice/puzzles/escoba/", EVERYONE, leads_to="/practice/"),
    get("/practice/puzzles/{puzzle}/", EVERYONE, shows='id="verdict"'),
    post("/practice/puzzles/{puzzle}/answer/", EVERYONE, a_solution, changes="Answer"),
    get("/practice/mistakes/", EVERYONE, leads_to="/practice/"),
    get("/practice/mistakes/{mistake}/", PLAYER, shows="Your own mistake"),
    post("/practice/mistakes/{mistake}/answer/", PLAYER, a_correction, changes="Mistake"),
    get("/practice/retry/{reviewed}/1/", EVERYONE, shows="Another try"),
    post("/practice/retry/{reviewed}/1/answer/", EVERYONE, a_correction, shows='"onward"'),
    get("/practice/retry/{live}/1/", NOBODY, refusal=302),
    post("/practice/retry/{live}/1/answer/", NOBODY, refusal=409),
    post("/practice/move/", EVERYONE, a_move, shows='"token"'),
    post(
        "/practice/reply/", EVERYONE, lambda world: {"token": sandbox(to_move=False).token()}, shows='"token"'
    ),
]
