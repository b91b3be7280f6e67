import django.core.validators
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
            name="DeskPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "urgent_minutes",
                    models.IntegerField(
                        default=15,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                        verbose_name="minutes to take an urgent case",
                    ),
                ),
                (
                    "today_minutes",
                    models.IntegerField(
                        default=240,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                        verbose_name="minutes to take a case for today",
                    ),
                ),
                (
                    "watch_minutes",
                    models.IntegerField(
                        default=4320,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                        verbose_name="minutes to take a case to watch",
                    ),
                ),
                (
                    "idle_minutes",
                    models.IntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(43200),
                        ],
                        verbose_name="minutes after which an idle case returns to the desk",
                    ),
                ),
                (
                    "protocol",
                    models.TextField(
                        blank=True, help_text="One step a line.", max_length=10000, verbose_name="protocol"
                    ),
                ),
                (
                    "minor_protocol",
                    models.TextField(
                        blank=True,
                        help_text="One step a line.",
                        max_length=10000,
                        verbose_name="protocol for minors",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_archive", models.BooleanField(default=False)),
                ("is_minor", models.BooleanField(default=False)),
                ("is_about_other", models.BooleanField(default=False)),
                (
                    "band",
                    models.SmallIntegerField(choices=[(3, "Urgent"), (2, "Today"), (1, "Watch")], default=1),
                ),
                ("risk", models.FloatField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("taken", "Taken"),
                            ("follow_up", "Follow-up planned"),
                            ("closed", "Closed"),
                        ],
                        default="closed",
                        max_length=10,
                    ),
                ),
                ("waiting_since", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("touched_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reached_out", "Reached out"),
                            ("moderators", "Told the platform’s moderators"),
                            ("referred", "Referred"),
                            ("emergency", "Emergency services"),
                            ("no_action", "No action needed"),
                            ("not_at_risk", "Not at risk"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="annotation.author"
                    ),
                ),
                (
                    "lone_post",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="annotation.post"
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.source"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opened", "Opened"),
                            ("flagged", "New flag"),
                            ("raised", "Raised to a higher band"),
                            ("reopened", "Reopened"),
                            ("taken", "Taken"),
                            ("released", "Released"),
                            ("handed_over", "Handed over"),
                            ("idle", "Returned to the desk after lying idle"),
                            ("note", "Note"),
                            ("marked", "Changed who is at risk"),
                            ("follow_up", "Follow-up planned"),
                            ("follow_up_due", "Returned to the desk for follow-up"),
                            ("revealed", "Revealed the author"),
                            ("closed", "Closed"),
                        ],
                        max_length=20,
                    ),
                ),
                ("band", models.SmallIntegerField(choices=[(3, "Urgent"), (2, "Today"), (1, "Watch")])),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("reached_out", "Reached out"),
                            ("moderators", "Told the platform’s moderators"),
                            ("referred", "Referred"),
                            ("emergency", "Emergency services"),
                            ("no_action", "No action needed"),
                            ("not_at_risk", "Not at risk"),
                        ],
                        max_length=20,
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("waiting_since", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="events", to="triage.case"
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Flag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("high", "Death wish with a plan"),
                            ("homicide", "Threat to kill someone"),
                            ("severe", "Suicidal thoughts"),
                            ("incitement", "Incitement to suicide"),
                            ("doubt", "A reader was unsure"),
                            ("rising", "Rising pattern"),
                            ("unreadable", "The model could not read it"),
                        ],
                        max_length=20,
                    ),
                ),
                ("probability", models.FloatField(null=True)),
                ("evidence", models.JSONField(default=list)),
                ("raised_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "annotation",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="annotation.annotation"
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="flags", to="triage.case"
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.post"),
                ),
                (
                    "review",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="triage.event"
                    ),
                ),
                (
                    "staff_member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="learning.modelversion"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="case",
            name="lead",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="triage.flag"
            ),
        ),
        migrations.AddIndex(
            model_name="case",
            index=models.Index(fields=["state", "is_archive", "band", "due_at"], name="desk_order"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("author", "is_archive"), name="one_case_per_author"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(
                fields=("lone_post", "is_archive"), name="one_case_per_lone_post"
            ),
        ),
    ]
