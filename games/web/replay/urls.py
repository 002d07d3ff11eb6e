from django.urls import path

from games.web.replay import views

app_name = "replay"
urlpatterns = [
    path("<slug:match_id>/replay/", views.replay_page, name="match"),
    path("<slug:match_id>/replay/hands/<int:number>/", views.hand, name="hand"),
    path("<slug:match_id>/replay/review/", views.review, name="review"),
    path("<slug:match_id>/preview.png", views.preview, name="preview"),
    path("<slug:match_id>/deal/", views.deal_page, name="deal"),
]
