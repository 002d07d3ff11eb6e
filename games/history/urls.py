from django.urls import path

from games.history import views

app_name = "history"
urlpatterns = [path("history/", views.mine, name="mine")]
