from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0002_waiting_lines"),
    ]

    operations = [
        migrations.AddField(
            model_name="line",
            name="hidden",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
