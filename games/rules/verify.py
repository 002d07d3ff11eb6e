"""Checks a record from anywhere: its seed against its commitment, and all else against a replay."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from common.types import Json
from games.rules.catalog import game_named
from games.rules.errors import BadOptions, BadRecord, RuleError
from games.rules.game import Game, Position
from games.rules.plain import is_int, quoted, same
from games.rules.record import FORMAT, VERSION, PlayedMove, Replay
from games.rules.result import Reason, conclude, leaving_ends_match
from games.rules.shuffle import CUT, SEED_BYTES, Shuffle, commitment
from games.rules.wording import gettext_noop

_SEED = re.compile(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}")


def verify_record(record: object) -> None:
    """Raise BadRecord with the first thing that is wrong. Keys that we don't know are ignored."""
    if not isinstance(record, dict):
        raise BadRecord(gettext_noop("A match record must be a JSON object."))
    _expect(record, "format", FORMAT)
    _expect(record, "version", VERSION)
    try:
        game = game_named(record.get("game"))
        options = game.options(_object(record, "options"))
    except BadOptions as error:
        raise BadRecord(error.template, **error.values) from error
    seats = sum(map(len, game.sides(options)))
    bots = _bot_seats(record, seats)
    hands = _list(record, "hands")
    position = _replay(game, options, _shuffle(record, seats), hands)
    result = _object(record, "result")
    with _located(gettext_noop("Result: %(problem)s")):
        reason = _reason(result, position)
        left = _leavers(result, reason, game.sides(options), bots, hands)
        expected = conclude(game, options, position, reason, left)
        _expect(result, "scores", expected["scores"])
        _expect(result, "places", expected["places"])


def _bot_seats(record: Json, seats: int) -> set[int]:
    players = _list(record, "players")
    if len(players) != seats or not all(map(_is_player, players)):
        raise BadRecord(
            gettext_noop("“players” must list %(seats)s players, each with a “name”."), seats=seats
        )
    return {seat for seat, player in enumerate(players) if _flag(player, "bot")}


def _is_player(player: object) -> bool:
    return isinstance(player, dict) and isinstance(player.get("name"), str)


def _shuffle(record: Json, seats: int) -> Shuffle:
    seed, promised, cuts = record.get("seed"), record.get("commitment"), _list(record, "cuts")
    if not isinstance(seed, str) or not _SEED.fullmatch(seed):
        raise BadRecord(gettext_noop("“seed” must be 64 hexadecimal digits."))
    if not isinstance(promised, str) or promised.lower() != commitment(bytes.fromhex(seed)):
        raise BadRecord(gettext_noop("“commitment” is not the SHA-256 of the seed."))
    if len(cuts) != seats or not all(isinstance(cut, str) and CUT.fullmatch(cut) for cut in cuts):
        raise BadRecord(
            gettext_noop("“cuts” must list %(seats)s cuts, each of up to 64 ASCII letters and digits."),
            seats=seats,
        )
    return Shuffle(bytes.fromhex(seed), tuple(cuts))


def _replay(game: Game, options: Json, shuffle: Shuffle, hands: list[Any]) -> Position | None:
    if not hands:
        return None
    replay = Replay(game, options, shuffle)
    for number, hand in enumerate(hands, start=1):
        _check_hand(game, replay, hand, number)
    if len(replay.hands) > len(hands):
        raise BadRecord(gettext_noop("Hand %(hand)s was dealt, but is missing."), hand=len(replay.hands))
    return replay.position


def _check_hand(game: Game, replay: Replay, hand: object, number: int) -> None:
    with _located(gettext_noop("Hand %(hand)s: %(problem)s"), hand=number):
        if not isinstance(hand, dict):
            raise BadRecord(gettext_noop("A hand must be a JSON object."))
        if number > len(replay.hands):
            raise BadRecord(gettext_noop("It was never dealt: the match is over, or a hand is unfinished."))
        replayed = replay.hands[number - 1]
        _expect(hand, "dealer", replayed["dealer"])
        for count, move in enumerate(_list(hand, "moves"), start=1):
            with _located(gettext_noop("Move %(move)s: %(problem)s"), move=count):
                if replayed["points"] is not None:
                    raise BadRecord(gettext_noop("The hand was already over."))
                _check_move(game, replay, move)
        if replayed["points"] is None and hand.get("points") is not None:
            raise BadRecord(gettext_noop("It has “points”, but its moves stop before the end."))
        _expect(hand, "points", replayed["points"])


def _check_move(game: Game, replay: Replay, written: Any) -> None:
    move = game.parse_move(written)
    _expect(written, "seat", replay.position.turn)
    replay.play(PlayedMove(written["seat"], move, _flag(written, "auto")))


@contextmanager
def _located(template: str, **place: int) -> Iterator[None]:
    """Say where in the record a problem lies."""
    try:
        yield
    except RuleError as error:
        raise BadRecord(template, problem=error, **place) from error


def _reason(result: Json, position: Position | None) -> Reason:
    if result.get("reason") not in list(Reason):
        raise BadRecord(gettext_noop("“reason” must be one of: %(reasons)s."), reasons=", ".join(Reason))
    if position is None:
        _expect(result, "reason", Reason.ABORTED.value)
    elif position.turn is None:
        _expect(result, "reason", Reason.TARGET.value)
    elif result["reason"] == Reason.TARGET:
        raise BadRecord(gettext_noop("“reason” is “target”, but the moves stop before the match is won."))
    return Reason(result["reason"])


def _leavers(
    result: Json, reason: Reason, sides: list[list[int]], bots: set[int], hands: list[Json]
) -> list[int]:
    left, seats = _list(result, "left"), [seat for side in sides for seat in side]
    if not all(is_int(seat) and seat in seats for seat in left) or len(set(left)) < len(left):
        raise BadRecord(gettext_noop("“left” must list seats of this match, each at most once."))
    if reason == Reason.ABORTED:
        return left
    ended_earlier = leaving_ends_match(sides, left=left[:-1], bots=bots)
    ended_now = leaving_ends_match(sides, left=left, bots=bots)
    if reason == Reason.TARGET:
        # The move made for a player's third timeout may be the very one that finishes the match.
        last_move = hands[-1]["moves"][-1]
        fits = not ended_now or (last_move.get("auto") and last_move["seat"] == left[-1])
    elif reason == Reason.TIME_LIMIT:
        fits = not ended_now
    else:
        fits = ended_now
    if ended_earlier or not fits:
        raise BadRecord(gettext_noop("“left” does not fit the reason “%(reason)s”."), reason=reason.value)
    return left


def _expect(given: Json, key: str, expected: object) -> None:
    if key not in given:
        raise BadRecord(gettext_noop("“%(key)s” is missing."), key=key)
    if not same(given[key], expected):
        raise BadRecord(
            gettext_noop("“%(key)s” should be %(expected)s, not %(given)s."),
            key=key,
            expected=quoted(expected),
            given=quoted(given[key]),
        )


def _object(given: Json, key: str) -> Json:
    if not isinstance(value := given.get(key), dict):
        raise BadRecord(gettext_noop("“%(key)s” must be a JSON object."), key=key)
    return value


def _list(given: Json, key: str) -> list[Any]:
    if not isinstance(value := given.get(key), list):
        raise BadRecord(gettext_noop("“%(key)s” must be a list."), key=key)
    return value


def _flag(given: Json, key: str) -> bool:
    if not isinstance(value := given.get(key, False), bool):
        raise BadRecord(gettext_noop("“%(key)s” must be true or false."), key=key)
    return value
