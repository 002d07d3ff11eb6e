from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0015_shared_deals"),
        ("replay", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="digest",
            field=models.JSONField(null=True),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(
                condition=models.Q(("digest__isnull", True)), fields=["tries"], name="review_undigested"
            ),
        ),
    ]
