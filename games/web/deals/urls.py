from django.urls import path

from games.web.deals import friend_views, views

app_name = "deals"
urlpatterns = [
    path("daily/", views.todays_page, name="daily"),
    path("daily/play/", views.play, name="play_daily"),
    path("daily/<slug:day>/", views.days_page, name="day"),
    path("matches/<slug:match_id>/send/", friend_views.send, name="send"),
    path("deals/<slug:key>/", friend_views.page, name="sent"),
    path("deals/<slug:key>/play/", friend_views.play, name="play_sent"),
]
