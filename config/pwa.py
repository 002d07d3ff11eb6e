"""What a phone needs to put the site on its home screen: a manifest, a service worker and an offline page."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.site.current import last_known_site

WALNUT = "#3a2518"
ICONS = [
    ("icon-192", "192x192", "any"),
    ("icon-512", "512x512", "any"),
    ("icon-maskable", "512x512", "maskable"),
]


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    site = last_known_site()
    app = {
        "name": site.name,
        "description": _("Escoba and Mentiroso, live with friends or against bots."),
        "lang": get_language(),
        "start_url": reverse("lobby:home"),
        "display": "standalone",
        "theme_color": WALNUT,
        "background_color": WALNUT,
        "icons": [
            {"src": site.image_url(name), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for name, sizes, purpose in ICONS
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this on a page that names no icon, such as the admin's."""
    return redirect(last_known_site().image_url("icon-192"))


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page())


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the static files, language, name and logo, so browsers install it again."""
    site = last_known_site()
    files = re.findall(rf'"({settings.STATIC_URL}[^"]+\.(?:css|js|svg))', _offline_page())
    keep = {
        "cache": f"offline {get_language()} {settings.STATIC_URL}{site.look}",
        "page": reverse("offline"),
        "files": sorted({*files, site.icon_url}),
    }
    pushes = {"title": site.name, "icon": site.image_url("icon-192"), "device": reverse("push_device")}
    code = (settings.CONFIG_DIR / "static/js/service_worker.js").read_text(encoding="utf-8")
    script = f"self.offline = {json.dumps(keep)};\nself.pushes = {json.dumps(pushes)};\n{code}"
    return HttpResponse(script, content_type="text/javascript")


def _offline_page() -> str:
    """Drawn with no request, so that the copy on the device says nothing of who was logged in."""
    return render_to_string("offline.html")
