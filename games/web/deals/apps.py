from django.apps import AppConfig


class DealsConfig(AppConfig):
    name = "games.web.deals"
