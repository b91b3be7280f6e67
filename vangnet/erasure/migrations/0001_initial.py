import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("annotation", "0001_initial"),
        ("learning", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Tainted",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="learning.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Erasure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "leased_until",
                    models.DateTimeField(
                        db_default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                    ),
                ),
                ("attempts", models.IntegerField(default=0)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("author", "An author"),
                            ("post", "A post"),
                            ("retention", "Posts past their retention period"),
                            ("restore", "What a backup brought back"),
                        ],
                        max_length=10,
                    ),
                ),
                ("author_name", models.CharField(blank=True, max_length=255)),
                ("post_id", models.CharField(blank=True, max_length=255)),
                ("post_key", models.BigIntegerField(null=True)),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for a worker"),
                            ("uploads", "Waiting for imports, and going through uploads"),
                            ("posts", "Erasing posts, cases and notes"),
                            ("models", "Replacing the models that learned from them"),
                            ("disk", "Clearing the disk"),
                            ("done", "Done"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("authors", models.IntegerField(default=0)),
                ("posts", models.IntegerField(default=0)),
                ("versions", models.IntegerField(default=0)),
                ("backups", models.IntegerField(default=0)),
                ("requested_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "admin",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to="annotation.source"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RetentionNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("days", models.PositiveIntegerField()),
                ("given_at", models.DateTimeField()),
                ("is_seen", models.BooleanField(default=False)),
                (
                    "source",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to="annotation.source"),
                ),
            ],
        ),
    ]
