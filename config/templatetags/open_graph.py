"""`{% open_graph preview %}` tells chats what to show under a link to the page."""

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.http import urlencode
from django.utils.translation import get_language

from accounts.site.current import last_known_site
from accounts.site.previews import LinkPreview
from common.links import link_to_share
from common.previews.drawing import HEIGHT, WIDTH

register = template.Library()


@register.simple_tag(takes_context=True)
def open_graph(context: template.Context, preview: LinkPreview | None) -> str:
    """With no preview, they show the page's title and the site's picture."""
    if not (request := context.get("request")):
        return ""
    site = link_to_share(request, "/").removesuffix("/")
    picture, query = reverse("preview"), {"language": get_language()}
    club, version = last_known_site(), ""
    tags: dict[str, object] = {"type": "website", "site_name": club.name}
    if preview:
        title = preview.title or club.name
        tags |= {"title": title, "description": preview.description, "url": site + preview.path}
        picture, version = preview.picture or picture, preview.version
    if version := version + club.look:
        query["v"] = version
    tags |= {"image": f"{site}{picture}?{urlencode(query)}", "image:width": WIDTH, "image:height": HEIGHT}
    return format_html_join(
        "\n  ", '<meta property="og:{}" content="{}">', (tag for tag in tags.items() if tag[1])
    )
