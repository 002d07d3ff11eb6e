from django.urls import path

from games.web.practice import playing

app_name = "practice"
urlpatterns = [
    path("move/", playing.move, name="move"),
    path("reply/", playing.reply, name="reply"),
]
