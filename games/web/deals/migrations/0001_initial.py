import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import games.matches.models.match


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0015_shared_deals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DailyDeal",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("game", models.CharField(max_length=20)),
                ("options", models.JSONField()),
                ("bot", models.CharField(max_length=20)),
                (
                    "seed",
                    models.CharField(
                        default=games.matches.models.match.new_seed, editable=False, max_length=64
                    ),
                ),
                ("expert_points", models.PositiveSmallIntegerField(null=True)),
                ("expert_conceded", models.PositiveSmallIntegerField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="SentDeal",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=games.matches.models.match.new_match_id,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.seat"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DailyTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("conceded", models.PositiveSmallIntegerField(null=True)),
                ("late", models.BooleanField(default=False)),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="deals.dailydeal",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.match"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "deal"), name="one_try_a_day")],
            },
        ),
        migrations.CreateModel(
            name="SentTry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tries", to="deals.sentdeal"
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.match"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "deal"), name="one_try_a_sent_deal")],
            },
        ),
    ]
