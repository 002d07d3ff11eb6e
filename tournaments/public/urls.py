from django.urls import include, path

from tournaments.public import exports, views

pages = [
    path("", views.overview, name="page"),
    path("rounds/", views.round_page, name="rounds"),
    path("rounds/<int:number>/", views.round_page, name="round"),
    path("standings/", views.standings, name="standings"),
    path("working/<int:entrant_id>/", views.working, name="working"),
    path("bracket/", views.bracket, name="bracket"),
    path("crosstable/", views.crosstable, name="crosstable"),
    path("log/", views.log, name="log"),
    path("screen/", views.screen, name="screen"),
    path("export/", exports.whole, name="export"),
    path("export/standings/", exports.standings, name="export_standings"),
    path("export/results/", exports.results, name="export_results"),
]

urlpatterns = [path("<slug:tournament_id>/", include(pages))]
