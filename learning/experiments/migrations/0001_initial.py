import datetime

import django.db.models.deletion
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
            name="Experiment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("options", models.JSONField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preparing", "Preparing the features"),
                            ("searching", "Searching"),
                            ("measuring", "Measuring the winner"),
                            ("done", "Finished"),
                            ("cancelled", "Stopped"),
                            ("failed", "Failed"),
                        ],
                        default="preparing",
                        max_length=10,
                    ),
                ),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("converged", "The search ended because the best fitness stood still."),
                            ("limit", "The search ended with its last generation."),
                            ("stopped", "The search was stopped; this is the best that it had found."),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "too_few",
                                "There are too few labels for this task: %(positives)d positive and %(negatives)d negative, apart from the gate’s held-out posts. It takes at least %(fewest)d of each, by different authors.",
                            ),
                            (
                                "erased",
                                "Some of the experiment’s posts have been erased since it began. Run it again.",
                            ),
                            (
                                "changed",
                                "The background corpus, lexicon or features have changed since it began. Run it again.",
                            ),
                            (
                                "killed",
                                "The worker ended five times on the same step. Its machine probably has too little memory.",
                            ),
                            ("memory", "The worker’s machine has too little memory for this."),
                            ("error", "It stopped with an error. The server’s log says where."),
                        ],
                        max_length=10,
                    ),
                ),
                ("checkpoint", models.JSONField(null=True)),
                ("scored", models.IntegerField(default=0)),
                ("history", models.JSONField(default=list)),
                ("heat", models.JSONField(null=True)),
                ("report", models.JSONField(null=True)),
                ("vectors_until", models.DateTimeField(null=True)),
                (
                    "version",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="experiments",
                        to="learning.modelversion",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Candidate",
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
                ("genes", models.TextField()),
                ("fitness", models.FloatField(null=True)),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="candidates",
                        to="experiments.experiment",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("severe", "Suicidal thoughts"),
                            ("high", "Death wish with a plan"),
                            ("relevant", "About suicide"),
                        ],
                        max_length=10,
                    ),
                ),
                ("is_grid", models.BooleanField(default=False)),
                ("requested_at", models.DateTimeField(auto_now_add=True)),
                ("post_count", models.IntegerField(null=True)),
                ("positive_count", models.IntegerField(default=0)),
                ("terms", models.JSONField(default=list)),
                ("resources", models.CharField(blank=True, max_length=64)),
                (
                    "admin",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_positive", models.BooleanField()),
                ("is_relevant", models.BooleanField()),
                ("spans", models.JSONField(default=list)),
                ("group", models.IntegerField()),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="annotation.post"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="samples",
                        to="experiments.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="experiment",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="experiments",
                to="experiments.study",
            ),
        ),
        migrations.CreateModel(
            name="Errand",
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
                            ("breed", "Breed"),
                            ("measure", "Measure"),
                            ("gate", "Gate"),
                            ("vectors", "Vectors"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="errands",
                        to="experiments.experiment",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("experiment", "kind"), name="one_errand_of_a_kind")
                ],
            },
        ),
        migrations.CreateModel(
            name="Vector",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_held_out", models.BooleanField()),
                ("line", models.TextField()),
                (
                    "experiment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vectors",
                        to="experiments.experiment",
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="annotation.post"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("experiment", "post"), name="one_vector_a_post")
                ],
            },
        ),
    ]
