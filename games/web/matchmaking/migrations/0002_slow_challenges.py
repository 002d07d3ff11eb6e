from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matchmaking", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="invitation",
            name="pace",
            field=models.CharField(
                choices=[("live", "Live"), ("slow", "By turns"), ("none", "Untimed")],
                db_default="live",
                default="live",
                max_length=4,
            ),
        ),
    ]
