from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.notifications.kinds import Facts, kind


@kind(
    "backup_failed", label=_("A backup of the site fails"), mail=True, permission="site.change_sitesettings"
)
def backup_failed(facts: Facts) -> str:
    if facts["no_room"]:
        return gettext("The site could not be backed up, because its disk has too little room.")
    return gettext("The site could not be backed up. It will try again every hour.")
