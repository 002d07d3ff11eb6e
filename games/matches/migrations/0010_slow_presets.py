import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_slow_matches"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="clockpreset",
            options={
                "ordering": ["pace", "days", "turn_seconds", "reserve_seconds"],
                "verbose_name": "clock",
                "verbose_name_plural": "clocks",
            },
        ),
        migrations.AddField(
            model_name="clockpreset",
            name="days",
            field=models.PositiveSmallIntegerField(
                blank=True,
                choices=[(1, "1"), (3, "3"), (7, "7")],
                null=True,
                verbose_name="days for each turn",
            ),
        ),
        migrations.AddField(
            model_name="clockpreset",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("slow", "By turns"), ("none", "Untimed")],
                db_default="live",
                default="live",
                max_length=4,
                verbose_name="pace",
            ),
        ),
        migrations.AddField(
            model_name="matchtarget",
            name="ranked_slow",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Keep these short: at a move a day, a long match takes months.",
                verbose_name="ranked in slow matches",
            ),
        ),
        migrations.AlterField(
            model_name="clockpreset",
            name="reserve_seconds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(3600),
                ],
                verbose_name="seconds in reserve",
            ),
        ),
        migrations.AlterField(
            model_name="clockpreset",
            name="turn_seconds",
            field=models.PositiveSmallIntegerField(
                blank=True,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(3),
                    django.core.validators.MaxValueValidator(600),
                ],
                verbose_name="seconds for each turn",
            ),
        ),
        migrations.AlterField(
            model_name="matchtarget",
            name="ranked",
            field=models.BooleanField(default=False, verbose_name="ranked in live matches"),
        ),
        migrations.AlterField(
            model_name="matchtarget",
            name="value",
            field=models.PositiveSmallIntegerField(
                help_text="The score that wins the match. Players see 1 as “One hand”.",
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(999),
                ],
                verbose_name="target",
            ),
        ),
        migrations.AddConstraint(
            model_name="clockpreset",
            constraint=models.UniqueConstraint(fields=("days",), name="one_row_a_slow_clock"),
        ),
        migrations.AddConstraint(
            model_name="clockpreset",
            constraint=models.UniqueConstraint(
                condition=models.Q(("pace", "none")),
                fields=("pace",),
                name="one_row_for_no_clock",
                violation_error_message="There is an untimed clock already.",
            ),
        ),
        migrations.AddConstraint(
            model_name="clockpreset",
            constraint=models.CheckConstraint(
                condition=models.Q(("pace", "live"), ("is_default", False), _connector="OR"),
                name="default_clock_is_live",
                violation_error_message="The default must be a live clock, since the queue uses it.",
            ),
        ),
    ]
