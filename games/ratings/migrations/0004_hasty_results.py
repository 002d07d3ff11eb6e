from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0003_newcomers_sigma"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="hasty",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
