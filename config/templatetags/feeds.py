"""Puts a feed (`common/feeds.py`) in a page."""

from django import template
from django.forms.utils import flatatt
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from common.feeds import FEEDS, NO_TOKEN, Reader

register = template.Library()

_TOKEN_FIELD = '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'


@register.simple_tag(takes_context=True)
def feed(context: template.Context, name: str, *args: object, **attributes: str) -> str:
    request = context["request"]
    reader = Reader(request.user.pk, tuple(map(str, args)))
    rendering = FEEDS[name].rendering_for(reader)
    if rendering is None:
        raise Http404
    html, blank = rendering.html, _TOKEN_FIELD.format(NO_TOKEN)
    if blank in html:
        html = html.replace(blank, _TOKEN_FIELD.format(context["csrf_token"]))
    marks = {"data-feed": ":".join((name, *reader.args)), "data-digest": rendering.digest}
    shown = mark_safe(html)
    return format_html("<div{}>{}</div>{}", flatatt(marks | attributes), shown, feed_script(context))


@register.simple_tag(takes_context=True)
def feed_script(context: template.Context) -> str:
    """What follows a page's feeds, the first time that it is asked for."""
    request = context["request"]
    if getattr(request, "follows_feeds", False):
        return ""
    request.follows_feeds = True
    zone = getattr(request.user, "time_zone", "")
    return render_to_string("site/feeds.html", {"zone": zone, "token": context["csrf_token"]})
