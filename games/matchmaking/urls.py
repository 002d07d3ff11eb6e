from django.urls import path
from django.views.generic import RedirectView

app_name = "matchmaking"
urlpatterns = [
    path("", RedirectView.as_view(pattern_name="lobby:home"), name="queue"),
    path("challenge/", RedirectView.as_view(pattern_name="lobby:home"), name="challenge"),
]
