from django import template

from tournaments.sharing.previews import event_link, season_link

register = template.Library()
register.filter(event_link)
register.filter(season_link)
