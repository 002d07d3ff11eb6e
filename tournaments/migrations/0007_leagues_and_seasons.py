import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.seasons
import tournaments.models.tournament


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_journal_of_acts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="paid",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="member",
            name="claimed_name",
            field=models.CharField(blank=True, default="", max_length=60),
        ),
        migrations.AddField(
            model_name="resultreport",
            name="entrant",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(
            model_name="resultreport",
            name="objected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="round",
            name="ends_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="round",
            name="starts_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="agreed_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="postponed_to",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="confirm_hours",
            field=models.PositiveSmallIntegerField(default=48),
        ),
        migrations.AddField(
            model_name="tournament",
            name="fee",
            field=models.CharField(blank=True, default="", max_length=80),
        ),
        migrations.AddField(
            model_name="tournament",
            name="holidays",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="tournament",
            name="over_weeks",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="prizes",
            field=models.CharField(blank=True, default="", max_length=300),
        ),
        migrations.AddField(
            model_name="tournament",
            name="recurs",
            field=models.CharField(
                blank=True,
                choices=[
                    ("weekly", "Every week"),
                    ("fortnightly", "Every two weeks"),
                    ("monthly", "Every month"),
                ],
                default="",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="recurs_from",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="recurs_with_entrants",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rhythm_days",
            field=models.PositiveSmallIntegerField(default=7),
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.CharField(blank=True, db_index=True, default="", max_length=16),
        ),
        migrations.AddField(
            model_name="tournament",
            name="slow_days",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="time_zone",
            field=models.CharField(blank=True, default="", max_length=64),
        ),
        migrations.AddField(
            model_name="tournament",
            name="venue",
            field=models.CharField(blank=True, default="", max_length=120),
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("posted_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Arrangement",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="arrangement",
                        serialize=False,
                        to="tournaments.table",
                    ),
                ),
                ("proposed_time", models.DateTimeField(null=True)),
                (
                    "offered_pace",
                    models.CharField(
                        blank=True,
                        choices=[("live", "Live"), ("slow", "By turns"), ("none", "Untimed")],
                        max_length=4,
                    ),
                ),
                ("offered_until", models.DateTimeField(null=True)),
                ("stands_at", models.DateTimeField(null=True)),
                ("credited", models.DurationField(default=datetime.timedelta)),
                ("was_disputed", models.BooleanField(default=False)),
                ("reminded_of_deadline", models.DateTimeField(null=True)),
                ("reminded_of_time", models.DateTimeField(null=True)),
                (
                    "offered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "proposed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=tournaments.models.tournament.new_key,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                (
                    "entrant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="link",
                        to="tournaments.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=tournaments.models.tournament.new_key,
                        editable=False,
                        max_length=16,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="name")),
                ("private", models.BooleanField(default=False, verbose_name="private")),
                ("unlisted", models.BooleanField(default=False, verbose_name="off the lists")),
                (
                    "points",
                    models.JSONField(
                        default=tournaments.models.seasons.usual_points, verbose_name="Points by place"
                    ),
                ),
                (
                    "points_for_the_rest",
                    models.PositiveSmallIntegerField(default=1, verbose_name="Points for any lower place"),
                ),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="Count only the best results"
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "co_organisers",
                    models.ManyToManyField(
                        blank=True,
                        related_name="co_organised_seasons",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="co-organisers",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
            ],
            options={
                "verbose_name": "season",
                "verbose_name_plural": "seasons",
            },
        ),
        migrations.CreateModel(
            name="NameLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("other", models.TextField()),
                ("same", models.BooleanField()),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="tournaments.season",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="tournament",
            name="season",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="events",
                to="tournaments.season",
            ),
        ),
    ]
