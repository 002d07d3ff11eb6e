from django.urls import path

from games.web.table import views

app_name = "table"
urlpatterns = [
    path("next/", views.next_match, name="next"),
    path("<slug:match_id>/", views.match_page, name="match"),
    path("<slug:match_id>/join/", views.join, name="join"),
    path("<slug:match_id>/guest/", views.chat_as_guest, name="guest"),
    path("<slug:match_id>/leave/", views.leave, name="leave"),
    path("<slug:match_id>/rematch/", views.play_again, name="rematch"),
    path("<slug:match_id>/rematch/terms/", views.rematch_terms, name="rematch_terms"),
    path("<slug:match_id>/rematch/decline/", views.decline_rematch, name="decline"),
    path("<slug:match_id>/bots/", views.fill_with_bots, name="bots"),
    path("<slug:match_id>/swap/", views.swap_seats, name="swap"),
    path("<slug:match_id>/hint/", views.give_hint, name="hint"),
]
