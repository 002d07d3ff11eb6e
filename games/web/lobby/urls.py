from django.urls import path

from games.web.lobby import views

app_name = "lobby"
urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/news/", views.news, name="news"),
    path("lobby/calls/", views.notices, name="notices"),
    path("play/<slug:game_name>/", views.new_table, name="casual"),
    path("play/<slug:game_name>/ranked/", views.new_ranked_table, name="ranked"),
    path("play/<slug:game_name>/bots/", views.play_bots, name="bots"),
]
