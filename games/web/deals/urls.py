from django.urls import path

from games.web.deals import views

app_name = "deals"
urlpatterns = [
    path("daily/", views.todays_page, name="daily"),
    path("daily/play/", views.play, name="play_daily"),
    path("daily/<slug:day>/", views.days_page, name="day"),
]
