import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import django.utils.translation
from django.db import migrations, models

import accounts.encryption


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("annotation", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Watch",
            fields=[
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotation.source",
                    ),
                ),
                (
                    "quiet_hours",
                    models.IntegerField(
                        blank=True,
                        default=24,
                        help_text="Leave this empty if the source may stay quiet for good.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(8760),
                        ],
                        verbose_name="hours without a post after which staff are warned",
                    ),
                ),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Feed",
            fields=[
                (
                    "leased_until",
                    models.DateTimeField(
                        db_default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                    ),
                ),
                ("seen", models.JSONField(default=list)),
                ("read_until", models.DateTimeField(null=True)),
                (
                    "watch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="polling.watch",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("rss", "RSS or Atom feed"), ("discourse", "Discourse forum")],
                        default="rss",
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("url", models.CharField(max_length=2000, verbose_name="address")),
                ("api_username", models.CharField(blank=True, max_length=100, verbose_name="API username")),
                (
                    "api_key",
                    accounts.encryption.EncryptedField(blank=True, max_length=200, verbose_name="API key"),
                ),
                (
                    "interval_seconds",
                    models.IntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(15),
                            django.core.validators.MaxValueValidator(86400),
                        ],
                        verbose_name="seconds between checks",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="check this source")),
                ("language", models.CharField(default=django.utils.translation.get_language, max_length=10)),
                ("conditions", models.JSONField(default=dict)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("succeeded_at", models.DateTimeField(null=True)),
                ("failures", models.IntegerField(default=0)),
                ("error", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Gap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen", models.JSONField(default=list)),
                ("read_until", models.DateTimeField(null=True)),
                ("ends_at", models.DateTimeField()),
                ("url", models.TextField(blank=True)),
                ("tries_left", models.IntegerField(default=200)),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="gaps", to="polling.feed"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
