from django.urls import path

from games.web.practice import playing
from games.web.practice.lessons.views import lesson_page

app_name = "practice"
urlpatterns = [
    path("learn/<slug:game_name>/", lesson_page, name="lesson"),
    path("move/", playing.move, name="move"),
    path("reply/", playing.reply, name="reply"),
]
