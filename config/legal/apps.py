from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LegalConfig(AppConfig):
    name = "config.legal"
    verbose_name = _("Legal pages")
    periodic_tasks = {"config.legal.tasks.forget_what_is_not_needed": 15 * 60}
