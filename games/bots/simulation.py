"""Bots play a match among themselves, with no site."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from common.types import Json
from games.bots.levels import Bot, bot_for, luck_of
from games.bots.logs import SeatLog
from games.rules.catalog import GAMES
from games.rules.errors import IllegalMove, MalformedMove, RuleError
from games.rules.game import Game, Position
from games.rules.record import PlayedMove, write_record
from games.rules.result import Reason, conclude
from games.rules.shuffle import SEED_BYTES, Shuffle
from games.rules.wording import gettext_noop

_MAX_QUOTE = 200


class BotError(RuleError):
    """A bot that can't be loaded, raises, or answers with something other than a legal move."""


@dataclass(frozen=True, slots=True)
class NamedBot:
    name: str
    choose: Bot


@dataclass(frozen=True, slots=True)
class SimulatedMatch:
    game: Game
    options: Json
    bots: Sequence[NamedBot]
    shuffle: Shuffle
    moves: Sequence[PlayedMove]
    result: Json
    hands: int

    def record(self) -> Json:
        return write_record(
            game=self.game,
            options=self.options,
            players=[{"name": bot.name, "bot": True} for bot in self.bots],
            shuffle=self.shuffle,
            moves=self.moves,
            result=self.result,
        )


def play_match(game: Game, options: Json, bots: Sequence[NamedBot], rng: Random) -> SimulatedMatch:
    """One bot a seat. Each has a random source of its own, so the deals don't depend on what it draws."""
    shuffle = Shuffle(rng.randbytes(SEED_BYTES), ("",) * len(bots))
    sources = [Random(rng.getrandbits(128)) for _ in bots]
    logs = [SeatLog(game.name, seat) for seat in range(len(bots))]
    moves = []
    step = game.start(options, shuffle)
    while (seat := step.position.turn) is not None:
        for log in logs:
            log.extend(step.events)
        answer = _ask(bots[seat], seat, step.position, logs[seat].for_bot(), sources[seat])
        try:
            move = game.parse_move(answer)
            step = step.position.play(move, shuffle)
        except (MalformedMove, IllegalMove) as error:
            raise BotError(
                gettext_noop(
                    "The bot %(bot)s, in seat %(seat)s, made the illegal move %(move)s. %(problem)s"
                ),
                bot=bots[seat].name,
                seat=seat,
                move=repr(answer)[:_MAX_QUOTE],
                problem=error,
            ) from error
        moves.append(PlayedMove(seat, move))
    result = conclude(game, options, step.position, Reason.TARGET, left=[])
    return SimulatedMatch(game, options, bots, shuffle, moves, result, step.position.hand_number)


def score_first_hand(game_name: str, options: Json, shuffle: Shuffle, levels: Sequence[str]) -> list[int]:
    """Each side's points. The bots have the luck that they have at a table with this shared deal."""
    logs = [SeatLog(game_name, seat) for seat in range(len(levels))]
    step, moves_made = GAMES[game_name].start(options, shuffle), 0
    while (seat := step.position.turn) is not None and step.position.hand_number == 1:
        for log in logs:
            log.extend(step.events)
        bot = bot_for(game_name, levels[seat])
        answer = bot(step.position.view(seat), logs[seat].for_bot(), luck_of(shuffle, moves_made))
        step, moves_made = step.position.play(GAMES[game_name].parse_move(answer), shuffle), moves_made + 1
    return list(step.position.scores)


def describe(error: BaseException) -> str:
    """An exception from somebody's bot, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:_MAX_QUOTE]


def _ask(bot: NamedBot, seat: int, position: Position, log: list[Json], rng: Random) -> object:
    view = position.view(seat)
    try:
        return bot.choose(view, log, rng)
    except (Exception, SystemExit) as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        raise BotError(
            gettext_noop("The bot %(bot)s, in seat %(seat)s, raised %(error)s (%(place)s)."),
            bot=bot.name,
            seat=seat,
            error=describe(error),
            place=f"{frame.filename}:{frame.lineno}",
        ) from error
