"""The site finds its own puzzles, a match between bots at a time, until it has `settings.PUZZLES` a game."""

import secrets

from django.conf import settings
from django.db.models import Count

from common.process_pool import think
from games.bots import puzzles as engine
from games.practice.models import Puzzle
from games.rules.catalog import GAMES
from games.web.replay.reviewing import has_time_to_spare

#: Each game gets so many at once, however busy the site is, so that there is something to solve.
FIRST_FEW = 5
#: Some matches have no puzzle in them.
MATCHES_FOR_THE_FIRST_FEW = 5


def games_with_puzzles() -> list[str]:
    return [name for name in GAMES if engine.finder_of(name)]


def top_up() -> None:
    if not settings.PUZZLES:
        return
    stored = dict(Puzzle.objects.values_list("game").annotate(Count("pk")))
    for game in games_with_puzzles():
        have = stored.get(game, 0)
        if have < (first_few := min(FIRST_FEW, settings.PUZZLES)):
            for _match in range(MATCHES_FOR_THE_FIRST_FEW):
                if have < first_few:
                    have += _search_a_match(game, room=settings.PUZZLES - have)
        elif have < settings.PUZZLES and has_time_to_spare():
            _search_a_match(game, room=settings.PUZZLES - have)


def store(found: engine.Puzzle) -> Puzzle:
    match, solution = found.match, found.solution
    return Puzzle.objects.create(
        game=match.game,
        options=match.options,
        seed=match.shuffle.seed.hex(),
        cuts=list(match.shuffle.cuts),
        moves=[[each.seat, each.move] for each in match.moves],
        seat=found.seat,
        best=solution.best,
        exact=solution.exact,
        theme=solution.theme,
        explanation=solution.explanation,
        tempting=solution.tempting,
        mu=solution.difficulty,
    )


def _search_a_match(game: str, *, room: int) -> int:
    found = think(engine.puzzles_in_match, game, secrets.token_hex(16), background=True)[:room]
    for each in found:
        store(each)
    return len(found)
