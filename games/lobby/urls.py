from django.urls import path
from django.views.generic import TemplateView

app_name = "lobby"
urlpatterns = [path("", TemplateView.as_view(template_name="base.html"), name="home")]
