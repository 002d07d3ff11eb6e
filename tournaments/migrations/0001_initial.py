import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.tournament


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("matches", "0004_seat_history"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=120, verbose_name="name")),
                ("club", models.CharField(blank=True, max_length=80, verbose_name="club")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("incomplete", "Waiting for a partner"),
                            ("waiting", "On the waiting list"),
                            ("entered", "Entered"),
                            ("withdrawn", "Withdrew"),
                            ("disqualified", "Disqualified"),
                        ],
                        default="entered",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("checked_in", models.BooleanField(default=False, verbose_name="checked in")),
                ("seed", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="seed number")),
                ("first_round", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("last_round", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "final_place",
                    models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="place"),
                ),
                ("entered_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "verbose_name": "entrant",
                "verbose_name_plural": "entrants",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("slot", models.CharField(blank=True, max_length=20)),
                ("remark", models.CharField(blank=True, max_length=20)),
                (
                    "key",
                    models.CharField(
                        default=tournaments.models.tournament.new_key,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournament_table",
                        to="matches.match",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tables",
                        to="tournaments.round",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="ResultReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("sender", models.CharField(max_length=16)),
                ("entrants", models.JSONField()),
                ("outcome", models.JSONField()),
                ("sent_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["sent_at"],
            },
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("side", models.PositiveSmallIntegerField(default=0)),
                ("place", models.PositiveSmallIntegerField(null=True)),
                ("score", models.PositiveIntegerField(null=True)),
                ("absent", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.round",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="places",
                        to="tournaments.table",
                    ),
                ),
            ],
            options={
                "ordering": ["side", "id"],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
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
                ("description", models.TextField(blank=True, max_length=2000, verbose_name="description")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("open", "Open for entries"),
                            ("running", "Under way"),
                            ("paused", "Paused"),
                            ("finished", "Ended"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="draft",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("online", models.BooleanField(default=True, verbose_name="played online")),
                ("private", models.BooleanField(default=False, verbose_name="private")),
                (
                    "invitation",
                    models.CharField(
                        default=tournaments.models.tournament.new_key, editable=False, max_length=16
                    ),
                ),
                ("game", models.CharField(max_length=20, verbose_name="game")),
                ("options", models.JSONField(verbose_name="options")),
                (
                    "turn_seconds",
                    models.PositiveIntegerField(default=30, verbose_name="seconds for each turn"),
                ),
                (
                    "reserve_seconds",
                    models.PositiveIntegerField(default=60, verbose_name="seconds in reserve"),
                ),
                ("rated", models.BooleanField(default=False, verbose_name="ranked")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("knockout", "Knockout"),
                            ("double-knockout", "Double knockout"),
                            ("lives", "Lives"),
                            ("groups-knockout", "Groups and knockout"),
                        ],
                        max_length=20,
                        verbose_name="format",
                    ),
                ),
                ("format_options", models.JSONField(blank=True, default=dict)),
                (
                    "seeding",
                    models.CharField(
                        choices=[("rating", "By rating"), ("hand", "By hand"), ("lot", "By lot")],
                        default="rating",
                        max_length=10,
                        verbose_name="seeding",
                    ),
                ),
                ("capacity", models.PositiveSmallIntegerField(default=512, verbose_name="most entrants")),
                (
                    "check_in_minutes",
                    models.PositiveSmallIntegerField(default=0, verbose_name="minutes for check-in"),
                ),
                ("late_entry", models.BooleanField(default=False, verbose_name="late entry")),
                ("bot_level", models.CharField(blank=True, max_length=20)),
                ("fill_to", models.PositiveSmallIntegerField(default=0)),
                ("starts_at", models.DateTimeField(verbose_name="start")),
                (
                    "grace_seconds",
                    models.PositiveIntegerField(default=180, verbose_name="seconds to come to the table"),
                ),
                (
                    "break_seconds",
                    models.PositiveIntegerField(default=30, verbose_name="seconds between rounds"),
                ),
                (
                    "round_minutes",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="most minutes for a round"
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("finished_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "co_organisers",
                    models.ManyToManyField(
                        blank=True,
                        related_name="co_organised",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="co-organisers",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.AddField(
            model_name="round",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="rounds",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=20, verbose_name="bot")),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="name")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("act", models.CharField(max_length=30)),
                ("details", models.JSONField(default=dict)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="one_table_a_number"),
        ),
        migrations.AddConstraint(
            model_name="resultreport",
            constraint=models.UniqueConstraint(fields=("table", "sender"), name="one_report_a_sender"),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(fields=("round", "entrant"), name="one_table_an_entrant"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="tournament_due"
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "starts_at"], name="tournament_by_status"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("tournament", "number"), name="one_round_a_number"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("tournament", "user"), name="one_entry_a_user"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.CheckConstraint(
                condition=models.Q(("user__isnull", True), ("name", ""), _connector="XOR"),
                name="member_is_a_user_or_has_a_name",
            ),
        ),
    ]
