from django.urls import path

from games.web.learn import views

app_name = "learn"
urlpatterns = [path("<slug:game_name>/", views.rules, name="rules")]
