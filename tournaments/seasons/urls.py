from django.urls import path

from tournaments.seasons import views

urlpatterns = [path("<slug:season_id>/", views.table, name="season")]
