from django import template

from tournaments.leagues import wording

register = template.Library()
register.filter(wording.day)
register.filter(wording.moment)
register.filter(wording.public_note)
register.filter(wording.title_of)
