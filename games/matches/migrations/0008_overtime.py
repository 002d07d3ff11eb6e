from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_crowding"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="going_on",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
    ]
