from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.site.current import refresh
from accounts.site.models import SiteSettings


@receiver(post_save, sender=SiteSettings)
def follow_the_settings(**_: object) -> None:
    refresh()
    transaction.on_commit(refresh)  # a heartbeat may have read the old ones meanwhile
