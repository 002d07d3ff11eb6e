import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_browser_language_and_zone"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="subject_key",
            field=models.CharField(blank=True, default="", editable=False, max_length=64),
        ),
        migrations.AddField(
            model_name="report",
            name="subject_kind",
            field=models.CharField(blank=True, default="", editable=False, max_length=20),
        ),
        migrations.AddField(
            model_name="user",
            name="display_name",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                editable=False,
                max_length=30,
                verbose_name="display name",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="display_skeleton",
            field=models.TextField(db_default="", db_index=True, default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="name_skeleton",
            field=models.TextField(db_default="", db_index=True, default="", editable=False),
        ),
        migrations.AlterField(
            model_name="report",
            name="reason",
            field=models.CharField(
                choices=[
                    ("abuse", "Insults or harassment"),
                    ("cheating", "Cheating"),
                    ("name", "Offensive or misleading name"),
                    ("spam", "Spam"),
                    ("other", "Something else"),
                ],
                max_length=10,
                verbose_name="reason",
            ),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("username", models.CharField(max_length=150)),
                ("display_name", models.CharField(blank=True, max_length=30)),
                ("name_skeleton", models.TextField(db_index=True)),
                ("display_skeleton", models.TextField(db_index=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Act",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("subject_kind", models.CharField(max_length=20)),
                ("subject_key", models.CharField(max_length=64)),
                ("remedy", models.CharField(max_length=20)),
                ("reason", models.CharField(blank=True, max_length=300, verbose_name="reason")),
                ("text", models.TextField(blank=True)),
                ("before", models.JSONField(default=dict)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("until", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True)),
                ("mail_due", models.BooleanField(default=False)),
                ("undone", models.BooleanField(default=False)),
                (
                    "people",
                    models.ManyToManyField(related_name="moderation_acts", to=settings.AUTH_USER_MODEL),
                ),
                (
                    "report",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="acts",
                        to="accounts.report",
                    ),
                ),
                (
                    "staff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="staff",
                    ),
                ),
                (
                    "undone_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "moderation act",
                "verbose_name_plural": "moderation acts",
                "default_permissions": ["view"],
                "indexes": [models.Index(fields=["subject_kind", "subject_key"], name="act_by_subject")],
            },
        ),
    ]
