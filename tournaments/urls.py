from django.urls import include, path

app_name = "tournaments"
urlpatterns = [
    path("", include("tournaments.moderation.urls")),
    path("seasons/", include("tournaments.seasons.urls")),
    path("", include("tournaments.leagues.urls")),
    path("", include("tournaments.entry.urls")),
    path("", include("tournaments.desk.urls")),
    path("", include("tournaments.public.urls")),
    path("", include("tournaments.sharing.urls")),
]
