from django.urls import path

from games.web.profiles import players, views

app_name = "profiles"
urlpatterns = [
    path("leaderboards/", views.leaderboards, name="leaderboards"),
    path("players/", players.players, name="players"),
    path("players/presence/", players.choose_presence, name="presence"),
    # The "@" keeps a name such as ".." from being read as part of the path.
    path("@<str:username>/", views.profile, name="profile"),
    path("@<str:username>/follow/", views.follow, name="follow"),
    path("@<str:username>/unfollow/", views.unfollow, name="unfollow"),
    path("@<str:username>/block/", views.block, name="block"),
    path("@<str:username>/unblock/", views.unblock, name="unblock"),
    path("@<str:username>/report/", views.report, name="report"),
]
