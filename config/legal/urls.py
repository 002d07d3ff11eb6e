from django.urls import path

from config.legal.models import Page
from config.legal.views import legal_page

app_name = "legal"
urlpatterns = [path(f"{page.value}/", legal_page, {"page": page}, name=page.value) for page in Page]
