from django.urls import path

from tournaments.public import views

urlpatterns = [
    path("<slug:tournament_id>/", views.overview, name="page"),
]
