import datetime

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("annotation", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_live", models.BooleanField(default=False)),
                ("is_starter", models.BooleanField(default=False)),
                ("encoder", models.CharField(blank=True, max_length=200)),
                ("last_correction", models.BigIntegerField(null=True)),
                ("thresholds", models.JSONField()),
                ("report", models.JSONField()),
                (
                    "verdict",
                    models.CharField(
                        choices=[
                            ("first", "There was no better model to use."),
                            ("passed", "It did no worse than the live model on the held-out labels."),
                            ("worse", "It did worse than the live model on the held-out labels."),
                            (
                                "undecided",
                                "There are too few held-out labels to compare it fairly, so an admin decides.",
                            ),
                        ],
                        max_length=20,
                    ),
                ),
                ("label_count", models.IntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("damaged_at", models.DateTimeField(null=True)),
                ("training_posts", models.ManyToManyField(related_name="+", to="annotation.post")),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "severe_recall",
                    models.IntegerField(
                        choices=[
                            (50, "50%"),
                            (60, "60%"),
                            (70, "70%"),
                            (80, "80%"),
                            (85, "85%"),
                            (90, "90%"),
                            (92, "92%"),
                            (95, "95%"),
                            (98, "98%"),
                        ],
                        default=92,
                    ),
                ),
                (
                    "high_recall",
                    models.IntegerField(
                        choices=[
                            (50, "50%"),
                            (60, "60%"),
                            (70, "70%"),
                            (80, "80%"),
                            (85, "85%"),
                            (90, "90%"),
                            (92, "92%"),
                            (95, "95%"),
                            (98, "98%"),
                        ],
                        default=80,
                    ),
                ),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("uncertain", "Most uncertain first"),
                            ("committee", "Most disputed first"),
                            ("likely", "Most worrying first"),
                            ("resembling", "Like the implicit ones"),
                            ("random", "At random"),
                        ],
                        default="uncertain",
                        max_length=20,
                        verbose_name="order of the annotation queue",
                    ),
                ),
                (
                    "retrain_after",
                    models.PositiveIntegerField(
                        default=50,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="retrain after this many new labels",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                ("name", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("at", models.DateTimeField()),
                ("note", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="ModelFile",
            fields=[
                (
                    "version",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="learning.modelversion",
                    ),
                ),
                ("content", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Promotion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(blank=True)),
                ("is_rollback", models.BooleanField(default=False)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "admin",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "replaced",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="learning.modelversion",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="promotions",
                        to="learning.modelversion",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("encoder", models.CharField(max_length=200)),
                ("wording", models.BigIntegerField(default=0)),
                ("vectors", models.BinaryField()),
                ("checksum", models.BigIntegerField(default=0)),
                (
                    "post",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="annotation.post"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Run",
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
                (
                    "kind",
                    models.CharField(
                        choices=[("training", "Training"), ("curves", "Curves")],
                        default="training",
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("pending", "Pending"), ("done", "Done"), ("failed", "Failed")],
                        default="pending",
                        max_length=10,
                    ),
                ),
                (
                    "step",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting for a worker"),
                            ("starter", "Building the starter model"),
                            ("reading", "Reading the labelled posts"),
                            ("fitting", "Learning"),
                            ("judging", "Measuring"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "no_labels",
                                "There are no labels to learn from yet. Annotate some posts first.",
                            ),
                            (
                                "no_encoder",
                                "The live model needs the sentence encoder, which could not be loaded.",
                            ),
                            ("error", "It stopped with an error. The server’s log says where."),
                        ],
                        max_length=20,
                    ),
                ),
                ("result", models.JSONField(null=True)),
                ("requested_at", models.DateTimeField(auto_now_add=True)),
                (
                    "admin",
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
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "leased_until",
                    models.DateTimeField(
                        db_default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        default=datetime.datetime(2000, 1, 1, 0, 0, tzinfo=datetime.UTC),
                    ),
                ),
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotation.post",
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[("fast", "first look"), ("deep", "full reading")], max_length=4
                    ),
                ),
                ("is_live", models.BooleanField()),
                ("relevant", models.FloatField()),
                ("severe", models.FloatField(db_index=True)),
                ("high", models.FloatField()),
                (
                    "raised",
                    models.SmallIntegerField(choices=[(0, "None"), (1, "Severe"), (2, "High")], default=0),
                ),
                ("is_due", models.BooleanField(default=False)),
                (
                    "version",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="learning.modelversion",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="modelversion",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_live", True)), fields=("is_live",), name="one_live_model"
            ),
        ),
        migrations.AddConstraint(
            model_name="reading",
            constraint=models.UniqueConstraint(fields=("post", "encoder", "wording"), name="encoded_once"),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "pending")), fields=("kind",), name="one_run_at_a_time"
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("relevant__gte", 0.5)), fields=["relevant"], name="likely_relevant"
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(fields=["version", "-post"], name="stale_newest_first"),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("is_due", True)), fields=["-post"], name="due_newest_first"
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("stage", "fast")),
                fields=["-is_live", "-severe"],
                name="unread_worst_first",
            ),
        ),
        migrations.AddIndex(
            model_name="score",
            index=models.Index(
                condition=models.Q(("stage", "fast")), fields=["-is_live", "post"], name="unread_oldest_first"
            ),
        ),
    ]
