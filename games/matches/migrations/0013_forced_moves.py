from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0012_lobby_indexes"),
    ]

    operations = [
        migrations.AddField(
            model_name="heartbeats",
            name="stepped_back",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="move",
            name="forced",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
