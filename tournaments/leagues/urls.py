from django.urls import include, path

from tournaments.leagues import calendar_feed, desk_page, views

by_account = [
    path("", views.own_matches, name="own_fixtures"),
    path("<int:table_id>/", views.match_page, name="fixture"),
    path("<int:table_id>/result/", views.result, name="fixture_result"),
    path("<int:table_id>/time/", views.time, name="fixture_time"),
]
by_link = [
    path("", views.own_matches, name="personal"),
    path("<int:table_id>/", views.match_page, name="personal_fixture"),
    path("<int:table_id>/result/", views.result, name="personal_result"),
    path("<int:table_id>/time/", views.time, name="personal_time"),
    path("claim/", views.claim, name="personal_claim"),
]

urlpatterns = [
    path("personal/<slug:key>/", include(by_link)),
    path("<slug:tournament_id>/matches/", include(by_account)),
    path(
        "<slug:tournament_id>/entrants/<int:entrant_id>/calendar.ics",
        calendar_feed.entrant_calendar,
        name="entrant_calendar",
    ),
    path("<slug:tournament_id>/desk/links/", desk_page.personal_links, name="desk_links"),
]
