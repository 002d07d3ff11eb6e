from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0013_forced_moves")]

    operations = [
        migrations.AddField(
            model_name="match",
            name="by_agreement",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
