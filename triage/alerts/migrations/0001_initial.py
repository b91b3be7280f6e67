import datetime
import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.encryption
import triage.alerts.models.channels


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("triage", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AlertSettings",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "public_url",
                    models.CharField(
                        help_text="The links in alerts start with this.",
                        max_length=200,
                        verbose_name="address of Vangnet",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=[("nl", "Nederlands"), ("en", "English")],
                        default="nl",
                        max_length=10,
                        verbose_name="language of alerts",
                    ),
                ),
                (
                    "heartbeat_url",
                    models.CharField(blank=True, max_length=1000, verbose_name="heartbeat address"),
                ),
                ("host", models.CharField(max_length=253, verbose_name="SMTP server")),
                (
                    "port",
                    models.IntegerField(
                        default=587,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(65535),
                        ],
                        verbose_name="port",
                    ),
                ),
                (
                    "security",
                    models.CharField(
                        choices=[
                            ("starttls", "STARTTLS (usually port 587)"),
                            ("tls", "TLS (usually port 465)"),
                            ("none", "No encryption, and so no password"),
                        ],
                        default="starttls",
                        max_length=10,
                        verbose_name="encryption",
                    ),
                ),
                ("username", models.CharField(blank=True, max_length=254, verbose_name="username")),
                (
                    "password",
                    accounts.encryption.EncryptedField(blank=True, max_length=1000, verbose_name="password"),
                ),
                ("sender", models.EmailField(max_length=254, verbose_name="sender’s address")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Escalation",
            fields=[
                (
                    "case",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="triage.case",
                    ),
                ),
                ("at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Fault",
            fields=[
                ("key", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("alert_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                ("url", models.CharField(max_length=1000, verbose_name="address")),
                (
                    "secret",
                    accounts.encryption.EncryptedField(
                        default=triage.alerts.models.channels.new_secret, max_length=100
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "leased_until",
                    models.DateTimeField(
                        db_default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("urgent", "Urgent"),
                            ("fault", "Fault"),
                            ("test", "Test"),
                            ("cases", "Not urgent"),
                            ("notice", "For your information"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("failures", models.IntegerField(default=0)),
                ("error", models.CharField(blank=True, max_length=300)),
                ("sent_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "recipient",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="alerts.webhook"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Shift",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "line",
                    models.CharField(
                        choices=[("first", "First line"), ("backup", "Backup")],
                        default="first",
                        max_length=10,
                    ),
                ),
                (
                    "weekday",
                    models.SmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ]
                    ),
                ),
                ("starts", models.TimeField()),
                ("ends", models.TimeField()),
                ("zone", models.CharField(max_length=64)),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("person", "line", "weekday", "starts", "ends", "zone"),
                        name="no_duplicate_shifts",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "topic",
                    models.CharField(
                        choices=[
                            ("urgent", "Urgent"),
                            ("fault", "Fault"),
                            ("test", "Test"),
                            ("cases", "Not urgent"),
                            ("notice", "For your information"),
                        ],
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("waiting", "A case is waiting"),
                            ("raised", "A case has been escalated"),
                            ("flagged", "A case that was taken has a new flag"),
                            ("handed_over", "A case has been handed over"),
                            ("untaken", "A case has not been taken yet"),
                            ("overdue", "A case is past its deadline"),
                            ("desk_stalled", "Cases are not being opened"),
                            ("scoring_stalled", "New posts are not being scored"),
                            ("reading_stalled", "Posts are not getting their full reading"),
                            ("model_damaged", "A model is damaged and has been withdrawn"),
                            ("source_silent", "A live source has gone silent"),
                            ("retention", "Posts past their retention period will be removed in a week"),
                            ("test", "This is a test alert"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "band",
                    models.SmallIntegerField(choices=[(3, "Urgent"), (2, "Today"), (1, "Watch")], null=True),
                ),
                (
                    "case",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="triage.case"
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "message",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="alerts.message",
                    ),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="alerts.webhook"
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("message", None)),
                        fields=["topic", "webhook", "recipient"],
                        name="unpacked",
                    )
                ],
            },
        ),
    ]
