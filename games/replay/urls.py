from django.urls import path

from games.replay import views

app_name = "replay"
urlpatterns = [
    path("<slug:match_id>/replay/", views.replay_page, name="match"),
]
