from django.urls import path

from games.practice import playing
from games.practice.home import home
from games.practice.lessons.views import lesson_page
from games.practice.mistakes.views import retry_answer, retry_page
from games.practice.puzzles import views as puzzles

app_name = "practice"
urlpatterns = [
    path("", home, name="home"),
    path("puzzles/<int:number>/", puzzles.puzzle_page, name="puzzle"),
    path("puzzles/<int:number>/answer/", puzzles.puzzle_answer, name="puzzle_answer"),
    path("puzzles/<slug:game_name>/", puzzles.next_puzzle, name="next_puzzle"),
    path("mistakes/", puzzles.next_mistake, name="next_mistake"),
    path("mistakes/<int:number>/", puzzles.mistake_page, name="mistake"),
    path("mistakes/<int:number>/answer/", puzzles.mistake_answer, name="mistake_answer"),
    path("retry/<slug:match_id>/<int:move>/", retry_page, name="retry"),
    path("retry/<slug:match_id>/<int:move>/answer/", retry_answer, name="retry_answer"),
    path("learn/<slug:game_name>/", lesson_page, name="lesson"),
    path("move/", playing.move, name="move"),
    path("reply/", playing.reply, name="reply"),
]
