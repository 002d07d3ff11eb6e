from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="LegalText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "page",
                    models.CharField(
                        choices=[("privacy", "Privacy and cookies"), ("terms", "Terms of use")], max_length=10
                    ),
                ),
                ("language", models.CharField(max_length=10)),
                ("text", models.TextField(max_length=20000)),
                ("changed_at", models.DateTimeField(auto_now=True)),
            ],
            options={
                "verbose_name": "legal page",
                "verbose_name_plural": "legal pages",
                "default_permissions": ["change"],
                "constraints": [
                    models.UniqueConstraint(fields=("page", "language"), name="one_text_a_language")
                ],
            },
        ),
    ]
