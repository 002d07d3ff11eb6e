from django.urls import path

from tournaments.moderation import views

urlpatterns = [
    path("seasons/<slug:season_id>/tell-staff/", views.report_season, name="report_season"),
    path("<slug:tournament_id>/tell-staff/", views.report_event, name="report_event"),
]
