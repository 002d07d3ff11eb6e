from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from accounts.site import logo
from accounts.site.current import current_site

FOR_A_YEAR = f"max-age={365 * 24 * 3600}, public, immutable"


@require_safe
def logo_image(request: HttpRequest, version: str, name: str) -> HttpResponse:
    """An earlier logo's address leads to today's."""
    if name not in logo.NAMES:
        raise Http404
    site = current_site()
    if version != site.logo_version:
        return redirect(site.image_url(name))
    if not (png := logo.stored(version).get(name)):  # another process has just removed it
        raise Http404
    return HttpResponse(png, content_type="image/png", headers={"Cache-Control": FOR_A_YEAR})
