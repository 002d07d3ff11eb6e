"""A running site's settings, with a third game in the list of games and its page module in reach."""

from pathlib import Path

from games.rules.catalog import GAMES
from tests.site_settings import *  # noqa: F403
from tests.site_settings import STATICFILES_DIRS
from tests.third_game.game import GAME

GAMES[GAME.name] = GAME
STATICFILES_DIRS.append(Path(__file__).parent / "static")
