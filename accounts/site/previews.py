"""A page's Open Graph tags, and the answer to a request for its picture."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe

from accounts.site import logo
from accounts.site.current import current_site
from common.addresses import network_of
from common.previews.drawing import Picture, Signature, png_of
from common.ratelimit import MINUTE, Rate, too_often_page
from common.refusals import Refusal

PICTURES = Rate("previews", 60, MINUTE, gettext_lazy("Too many pictures: the limit is %(limit)s a minute."))
KEPT_SECONDS = 5 * MINUTE


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkPreview:
    """By default it tells nothing. A private page needs that, or a chat would show the page's own title."""

    #: The page's own address, with no key in it.
    path: str
    #: Blank for the site's name.
    title: str = ""
    description: str = ""
    #: Its address. Blank for the site's own.
    picture: str = ""
    #: Changes with the picture, since chats keep one for as long as its address stays the same.
    version: str = ""


def picture_view(picture_for: Callable[..., Picture]) -> Callable[..., HttpResponse]:
    """Makes a view of a function that is given no request, so that it shows nobody more than a visitor."""

    @require_safe
    @wraps(picture_for)
    def view(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            PICTURES.spend(network_of(request))
        except Refusal as refusal:
            return too_often_page(request, refusal)
        # Whatever fetches it may not say which language it read the page in.
        asked = request.GET.get("language", "")
        language = asked if asked in dict(settings.LANGUAGES) else translation.get_language()
        with translation.override(language), timezone.override(None):
            response = HttpResponse(png_of(picture_for(**arguments), _signature()), content_type="image/png")
        response["Content-Language"] = language
        patch_cache_control(response, max_age=KEPT_SECONDS)
        return response

    return view


def _signature() -> Signature:
    site = current_site()
    return Signature(site.name, logo.stored(site.logo_version).get("logo"))


@picture_view
def site_picture() -> Picture:
    about = gettext("Escoba and Mentiroso, live with friends or against bots.")
    return Picture(title=gettext("Spanish card games"), notes=(about,))
