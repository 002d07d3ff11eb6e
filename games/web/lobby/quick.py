"""The match that "Play a bot now" leads to."""

from accounts.models import User
from accounts.models.users import one_at_a_time
from games.bots.levels import bots_of
from games.matches.models import ClockPreset, Match, NoClock, Pace
from games.matches.output.turns import unfinished
from games.matches.setup import offer
from games.matches.setup.bot_level import suited_level
from games.matches.setup.seating import open_table
from games.rules.game import Game


def quick_game(player: User, game: Game) -> Match:
    """No clock ends one that was left half played, so that is taken up again and they never pile up."""
    bots = bots_of(game.name).in_quick_game or game.options(None)["seats"] - 1
    options = offer.checked_options(game.name, {"seats": bots + 1}, ranked=False)
    with one_at_a_time(player):
        untimed = unfinished(player.pk).filter(game=game.name, pace=Pace.NONE, host=player)
        for match in untimed.order_by("-created_at"):
            if game.options(match.options) == options and match.is_solo:
                return match
        may_be_untimed = ClockPreset.objects.filter(enabled=True, pace=Pace.NONE).exists()
        return open_table(
            host=player,
            game=game.name,
            options=options,
            bots=[suited_level(player, game.name)] * bots,
            clock=NoClock() if may_be_untimed else None,
        )
