from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Controller",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The centre’s legal name.", max_length=200, verbose_name="controller"
                    ),
                ),
                (
                    "contact",
                    models.TextField(
                        help_text="Also those of a joint controller, if there is one.",
                        max_length=2000,
                        verbose_name="contact details",
                    ),
                ),
                (
                    "officer",
                    models.TextField(
                        blank=True,
                        help_text="Name and contact details.",
                        max_length=2000,
                        verbose_name="data protection officer",
                    ),
                ),
                (
                    "recipients",
                    models.TextField(
                        blank=True,
                        help_text="Such as your hosting company, moderators, emergency services and researchers.",
                        max_length=2000,
                        verbose_name="other recipients",
                    ),
                ),
                (
                    "transfers",
                    models.TextField(
                        blank=True,
                        help_text="The countries and the safeguards, or that there are none.",
                        max_length=2000,
                        verbose_name="transfers outside the European Economic Area",
                    ),
                ),
                (
                    "measures",
                    models.TextField(
                        blank=True,
                        help_text="Such as disk encryption, confidentiality agreements and where backups are kept.",
                        max_length=2000,
                        verbose_name="the centre’s own measures",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
