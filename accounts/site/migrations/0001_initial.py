from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="LogoImage",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("png", models.BinaryField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                ("id", models.PositiveSmallIntegerField(editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(default="Tapete", max_length=40, verbose_name="name of the site")),
                ("logo_version", models.CharField(blank=True, editable=False, max_length=16)),
                (
                    "welcome",
                    models.TextField(
                        blank=True,
                        help_text="Shown on the home page. Up to 500 characters.",
                        max_length=500,
                        verbose_name="welcome text",
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True,
                        help_text="An email address, a phone number or a web address. Everyone can see it.",
                        max_length=200,
                        verbose_name="contact",
                    ),
                ),
                (
                    "responsible",
                    models.CharField(
                        blank=True,
                        help_text="The person or association that answers for this site and its players' data.",
                        max_length=200,
                        verbose_name="who is responsible",
                    ),
                ),
                (
                    "sign_up",
                    models.CharField(
                        choices=[
                            ("open", "Anyone can sign up"),
                            ("invitation", "Only with an invitation link"),
                            ("approval", "Staff approve each new account"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="who can sign up",
                    ),
                ),
                (
                    "guests",
                    models.BooleanField(
                        default=True, verbose_name="anyone can play as a guest, with no account"
                    ),
                ),
                (
                    "members_only",
                    models.BooleanField(
                        default=False,
                        help_text="It also turns off play as a guest, and entrants' personal links. With open sign-up, anyone can become a member.",
                        verbose_name="only members can see the site",
                    ),
                ),
                (
                    "listing",
                    models.CharField(
                        choices=[
                            ("anyone", "Anyone with an account"),
                            ("permitted", "Only those who have the permission"),
                        ],
                        default="anyone",
                        help_text="You give the permission on each user's page. Everyone else can still organise private ones.",
                        max_length=10,
                        verbose_name="who may list a tournament publicly",
                    ),
                ),
                ("first_runs", models.PositiveSmallIntegerField(default=0, editable=False)),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "permissions": [("list_tournament", "Can list a tournament publicly")],
                "default_permissions": ["change"],
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site")],
            },
        ),
    ]
