from django import template

from common.types import Json
from games.web.deals import daily

register = template.Library()


@register.inclusion_tag("deals/daily_card.html", takes_context=True)
def daily_deal_card(context: template.Context) -> Json:
    """The way in to the daily deal, with how the viewer's try stands."""
    user_id, day = context["user"].pk, daily.today()
    return {"own": daily.try_of(user_id, day), "streak": daily.streak(user_id, day)}
