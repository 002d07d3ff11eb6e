"""The games that can be played. A new game joins the site by being listed here."""

from collections.abc import Mapping

from games.rules.errors import BadOptions
from games.rules.escoba.game import Escoba
from games.rules.game import Game
from games.rules.mentiroso.game import Mentiroso
from games.rules.wording import gettext_noop

GAMES: Mapping[str, Game] = {Escoba.name: Escoba(), Mentiroso.name: Mentiroso()}


def game_named(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise BadOptions(gettext_noop("The game must be one of: %(games)s."), games=", ".join(GAMES))
    return GAMES[name]
