from django.urls import path

from tournaments.sharing import views

urlpatterns = [
    path("seasons/<slug:season_id>/preview.png", views.season_picture, name="season_preview"),
    path("seasons/<slug:season_id>/standings.txt", views.season_text, name="season_text"),
    path("<slug:tournament_id>/poster/", views.poster, name="poster"),
    path("<slug:tournament_id>/preview.png", views.event_picture, name="preview"),
    path("<slug:tournament_id>/rounds/<int:number>.txt", views.round_text, name="round_text"),
    path("<slug:tournament_id>/standings.txt", views.standings_text, name="standings_text"),
]
