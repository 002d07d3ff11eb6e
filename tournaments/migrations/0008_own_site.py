from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0007_leagues_and_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="announcement",
            name="hidden",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="season",
            name="barred_names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="barred_names",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="hidden",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
