from django.urls import path

from tournaments.entry.imports import views

urlpatterns = [path("<slug:tournament_id>/import/", views.import_entrants, name="import")]
