from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")
    periodic_tasks = {"tournaments.tasks.queue_due": 1}

    def ready(self) -> None:
        from tournaments.entry import calls as entry_calls  # noqa: F401
        from tournaments.entry import personal_data  # noqa: F401
        from tournaments.online import receivers  # noqa: F401 (they join registries)
        from tournaments.public import profile  # noqa: F401
