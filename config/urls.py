from django.conf import settings
from django.contrib import admin
from django.contrib.staticfiles.views import serve
from django.urls import include, path
from django.views.decorators.cache import never_cache
from django.views.i18n import JavaScriptCatalog

from accounts.site.previews import site_picture
from accounts.site.views import logo_image
from accounts.views.account import set_language
from config import pwa
from games.web.api.reference import reference
from games.web.api.routes import api

handler400 = "config.server.web.body_limit.bad_request"
handler429 = "accounts.rates.refuse_for_allauth"
handler500 = "config.server.web.busy.server_error"

urlpatterns = [
    path("", include("games.web.lobby.urls")),
    path("", include("games.web.history.urls")),
    path("", include("games.web.profiles.urls")),
    path("", include("games.web.deals.urls")),
    path("ranked/", include("games.web.matchmaking.urls")),
    path("rules/", include("games.web.learn.urls")),
    path("practice/", include("games.practice.urls")),
    path("matches/", include("games.web.table.urls")),
    path("matches/", include("games.web.replay.urls")),
    path("tournaments/", include("tournaments.urls")),
    path("accounts/", include("accounts.urls")),
    path("notifications/", include("accounts.notifications.urls")),
    path("notifications/", include("accounts.notifications.delivery.urls")),
    path("legal/", include("config.legal.urls")),
    path("first-run/", include("config.server.first_run.urls")),
    path("admin/backups/", include("config.server.backups.views")),
    path("admin/", admin.site.urls),
    path("api/", reference, name="api_reference"),
    path("api/v1/", api.urls),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service_worker"),
    path("favicon.ico", pwa.favicon, name="favicon"),
    path("logo/<slug:version>/<slug:name>.png", logo_image, name="logo"),
    path("preview.png", site_picture, name="preview"),
    path("offline/", pwa.offline, name="offline"),
    path("language/", set_language, name="set_language"),
    path("language/catalog.js", JavaScriptCatalog.as_view(packages=["config"]), name="javascript-catalog"),
]
if settings.DEBUG:
    urlpatterns.append(path(f"{settings.STATIC_URL[1:]}<path:path>", never_cache(serve)))
