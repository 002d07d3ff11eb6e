from django.urls import path

from accounts.notifications import views

app_name = "notifications"
urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("open/", views.open_one, name="open"),
    path("read/", views.read_all, name="read_all"),
    path("choices/", views.choices, name="choices"),
]
