from django.urls import path

from accounts.decorators import limited
from accounts.rates import SIGNUPS
from config.server.first_run import views

app_name = "first_run"
urlpatterns = [
    path("", limited(SIGNUPS, views.admin), name="admin"),
    path("<slug:name>/", views.step, name="step"),
]
