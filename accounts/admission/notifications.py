from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.notifications.kinds import Facts, kind

DECIDES = "admission.change_application"


@kind("application", label=gettext_lazy("Someone asks to join"), gathered=True, mail=True, permission=DECIDES)
def application(facts: Facts) -> str:
    return _("Someone is waiting for you to approve their account.")
