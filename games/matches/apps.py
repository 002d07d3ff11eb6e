from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MatchesConfig(AppConfig):
    name = "games.matches"
    verbose_name = _("Matches")
    periodic_tasks = {"games.matches.tasks.sweep": 0.5, "games.matches.tasks.forget_lost_visits": 15}
