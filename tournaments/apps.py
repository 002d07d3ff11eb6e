from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

SECONDS_BETWEEN_TICKS = 1


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")
    periodic_tasks = {
        "tournaments.tasks.queue_due": SECONDS_BETWEEN_TICKS,
        "tournaments.tasks.remind_entrants": 30,
        "tournaments.tasks.queue_recurrences": 60,
        "tournaments.tasks.forget_old_journals": 15 * 60,
    }
