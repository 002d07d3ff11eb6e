from typing import Any

from django.db import migrations
from django.db.models.functions import Lower


def take_emails_from_allauth(apps: Any, _editor: Any) -> None:
    """Staff could add an address there, or mark one as verified. Every address goes on resetting the password."""
    users = apps.get_model("accounts", "User").objects
    users.exclude(email="").update(email=Lower("email"))
    for address in apps.get_model("account", "EmailAddress").objects.order_by("-primary", "-verified", "pk"):
        owner, email = users.filter(pk=address.user_id), address.email.lower()
        owner.filter(email="").update(email=email)
        if address.verified and not users.filter(email=email, email_confirmed=True).exists():
            owner.filter(email=email).update(email_confirmed=True)


def take_names_from_the_log(apps: Any, _editor: Any) -> None:
    """These entries would outlive the account that they name."""
    log = apps.get_model("admin", "LogEntry").objects
    for entry in log.filter(content_type__app_label="accounts", content_type__model="report"):
        entry.object_repr = f"#{entry.object_id}: {entry.object_repr.rpartition(': ')[2]}"
        entry.save()
    for entry in log.filter(content_type__app_label="account", content_type__model="emailaddress"):
        entry.object_repr = f"#{entry.object_id}"
        entry.save()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_confirmed_emails_and_held_names"),
        ("account", "0009_emailaddress_unique_primary_email"),
        ("admin", "0003_logentry_add_action_flag_choices"),
    ]

    operations = [
        migrations.RunPython(take_emails_from_allauth, migrations.RunPython.noop),
        migrations.RunPython(take_names_from_the_log, migrations.RunPython.noop),
    ]
