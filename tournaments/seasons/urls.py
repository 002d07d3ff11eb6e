from django.urls import include, path

from tournaments.seasons import desk_views, views

pages = [
    path("", views.standings, name="season"),
    path("events/", views.events, name="season_events"),
    path("print/", views.paper, name="season_paper"),
    path("export/", views.sheet, name="season_export"),
    path("people/", desk_views.roster, name="season_roster"),
    path("people/<int:member_id>/", views.person, name="season_person"),
    *(
        path(
            f"people/<int:member_id>/{act.replace('_', '-')}/",
            desk_views.identify,
            {"act": act},
            name=f"season_{act}",
        )
        for act in ("merge", "keep_apart", "part", "set_apart")
    ),
    path("desk/", desk_views.desk, name="season_desk"),
    *(
        path(f"desk/{act}/", desk_views.change, {"act": act}, name=f"season_{act}")
        for act in ("add", "remove", "appoint", "dismiss", "finish", "reopen", "delete")
    ),
]

urlpatterns = [
    path("", views.seasons, name="seasons"),
    path("new/", desk_views.new, name="new_season"),
    path("champions/", views.champions, name="champions"),
    path("<slug:season_id>/", include(pages)),
]
