"""A position that one person plays from, which the site does not store and which counts for nothing.

Only the server chooses where one starts. A page carries it from move to move in a token that it can
neither read nor alter, so the hidden cards stay hidden, and a move that is sent twice does no harm.
"""

import json
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from common.refusals import Refusal
from common.types import Json
from games.matches.rule_errors import refusing_as
from games.rules.catalog import GAMES
from games.rules.game import Game, Position
from games.rules.result import Reason, conclude
from games.rules.shuffle import Shuffle
from games.rules.visibility import Event

_NO_CLOCK = {"pace": "live", "turn": None, "turn_left": None, "reserve_left": None, "ready_left": None}


@dataclass(frozen=True, slots=True)
class Sandbox:
    game: Game
    options: Json
    shuffle: Shuffle
    position: Position
    #: The person's.
    seat: int
    #: The level of the bots in the other seats.
    level: str
    #: How many moves have been made since the first deal.
    version: int
    #: All that has happened in this hand, hidden cards included.
    history: tuple[Event, ...]
    #: What the person saw of the last move.
    events: list[Json]

    @classmethod
    def at(
        cls,
        game: Game,
        options: Json,
        shuffle: Shuffle,
        moves: Iterable[Json] = (),
        *,
        seat: int,
        level: str = "casual",
    ) -> Self:
        """The position after these moves, which may be written as in a record."""
        step = game.start(options, shuffle)
        seen = [event.seen_by(seat) for event in step.events]
        sandbox = cls(game, options, shuffle, step.position, seat, level, 0, step.events, seen)
        for move in moves:
            sandbox = sandbox.after(move)
        return sandbox

    @property
    def view(self) -> Json:
        return self.position.view(self.seat)

    @property
    def log(self) -> list[Json]:
        return self.log_of(self.seat)

    def log_of(self, seat: int) -> list[Json]:
        return [event.seen_by(seat) for event in self.history]

    def after(self, move: object) -> Self:
        """Make a move for whoever is to play, or raise the Refusal that a live table would."""
        with refusing_as("bad_message"):
            parsed = self.game.parse_move(move)
        with refusing_as("illegal_move"):
            step = self.position.play(parsed, self.shuffle)
        deals = [index for index, event in enumerate(step.events) if event.public["type"] == "hand"]
        return replace(
            self,
            position=step.position,
            version=self.version + 1,
            history=step.events[deals[-1] :] if deals else self.history + step.events,
            events=[event.seen_by(self.seat) for event in step.events],
        )

    def state(self, *, whole_log: bool = False) -> Json:
        """What the `Table` draws. The first one that a page gets needs the `whole_log` of the hand."""
        over = self.position.turn is None
        return {
            "id": "",
            "game": self.game.name,
            "options": self.options,
            "version": self.version,
            "status": "finished" if over else "playing",
            "result": conclude(self.game, self.options, self.position, Reason.TARGET, []) if over else None,
            "commitment": "",
            "ranked": False,
            "host": None,
            "hints": False,
            "rematch": None,
            "sides": self.game.sides(self.options),
            "players": [self._player(seat) for seat in range(self.options["seats"])],
            "clock": _NO_CLOCK,
            "seat": self.seat,
            "view": self.view,
            "events": self.log if whole_log else self.events,
        }

    def message(self, *, whole_log: bool = False) -> Json:
        """The `state`, and the `token` with which a page plays on from it."""
        return {"state": self.state(whole_log=whole_log), "token": self.token()}

    def token(self) -> str:
        fields = {
            "game": self.game.name,
            "options": self.options,
            "shuffle": [self.shuffle.seed.hex(), self.shuffle.cuts],
            "position": self.position.dump(),
            "seat": self.seat,
            "level": self.level,
            "version": self.version,
            "history": [event.dump() for event in self.history],
        }
        return _cipher().encrypt(zlib.compress(json.dumps(fields).encode())).decode()

    @classmethod
    def from_token(cls, token: str) -> Self:
        try:
            fields = json.loads(zlib.decompress(_cipher().decrypt(token.encode(errors="replace"))))
        except InvalidToken:
            raise Refusal("altered", _("This practice can't go on. Reload the page.")) from None
        game, (seed, cuts) = GAMES[fields["game"]], fields["shuffle"]
        loaded = {
            "game": game,
            "shuffle": Shuffle(bytes.fromhex(seed), tuple(cuts)),
            "position": game.load(fields["options"], fields["position"]),
            "history": tuple(map(Event.load, fields["history"])),
            "events": [],
        }
        return cls(**(fields | loaded))

    def _player(self, seat: int) -> Json:
        return {
            "name": _("Player") if seat == self.seat else self.level,
            "bot": seat != self.seat,
            "bot_account": False,
            "guest": False,
            "profile": None,
            "ready": True,
            "present": True,
            "left": None,
            "timeouts": 0,
            "rating": None,
        }


def _cipher() -> Fernet:
    return Fernet(urlsafe_b64encode(salted_hmac(__name__, "token", algorithm="sha256").digest()))
