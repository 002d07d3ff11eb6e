from django.urls import path

from games.table import views

app_name = "table"
urlpatterns = [
    path("<slug:match_id>/", views.match_page, name="match"),
    path("<slug:match_id>/join/", views.join, name="join"),
]
