"""The words of what friends.py tells a deal's sender."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications.kinds import Facts, kind
from games.matches.output.describe import game_title


@kind("deal_played", label=gettext_lazy("Someone plays a deal that you sent"), gathered=True)
def deal_played(facts: Facts) -> str:
    text = _("%(name)s has played your deal of %(game)s. See who did better.")
    return text % {"name": facts["sender"], "game": game_title(facts["game"])}
