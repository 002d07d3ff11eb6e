from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = _("Accounts")
    periodic_tasks = {"accounts.tasks.tidy_up": 15 * 60, "accounts.tasks.mail_suspensions": 15 * 60}
