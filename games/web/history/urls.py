from django.urls import path

from games.web.history import views

app_name = "history"
urlpatterns = [
    path("history/", views.mine, name="mine"),
    path("history/records.jsonl", views.records, name="records"),
    path("history/matches.csv", views.sheet, name="sheet"),
    path("history/of/<str:username>/", views.of_player, name="of"),
]
