from django.urls import include, path

from tournaments.public import exports, printing, views

pages = [
    path("", views.overview, name="page"),
    path("rounds/", views.page, {"part": "round"}, name="rounds"),
    path("rounds/<int:number>/", views.page, {"part": "round"}, name="round"),
    path("standings/", views.page, {"part": "standings"}, name="standings"),
    path("standings/print/", printing.standings, name="print_standings"),
    path("working/<int:entrant_id>/", views.working, name="working"),
    path("bracket/", views.page, {"part": "bracket"}, name="bracket"),
    path("crosstable/", views.page, {"part": "crosstable"}, name="crosstable"),
    path("log/", views.page, {"part": "log"}, name="log"),
    path("screen/", views.screen, name="screen"),
    path("export/", exports.whole, name="export"),
    path("export/standings/", exports.standings, name="export_standings"),
    path("export/results/", exports.results, name="export_results"),
]

urlpatterns = [path("<slug:tournament_id>/", include(pages))]
