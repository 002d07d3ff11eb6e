from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")
    periodic_tasks = {"tournaments.tasks.queue_due": 1}

    def ready(self) -> None:
        from tournaments import notices, receivers  # noqa: F401 (they register themselves)
        from tournaments.public import profile  # noqa: F401
