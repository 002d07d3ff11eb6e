from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClubSiteConfig(AppConfig):
    name = "accounts.site"
    verbose_name = _("Your site")
