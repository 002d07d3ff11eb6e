from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class AdmissionConfig(AppConfig):
    name = "accounts.admission"
    verbose_name = _("New members")
    periodic_tasks = {"accounts.admission.tasks.forget_expired": 15 * 60}
