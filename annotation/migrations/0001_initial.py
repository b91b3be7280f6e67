import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import django.utils.translation
from django.conf import settings
from django.db import migrations, models

import annotation.models.opt_outs


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Annotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "draw",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "uncertain",
                                "The model is unsure about this post, so it learns much from your answer.",
                            ),
                            ("committee", "Several models disagree about this post."),
                            ("likely", "The model thinks that this post may be worrying."),
                            (
                                "resembling",
                                "This post resembles others that were worrying without saying so.",
                            ),
                            ("random", "This post was drawn at random."),
                            (
                                "held_out",
                                "This post was drawn at random, to measure how well the model does.",
                            ),
                            ("second_reading", "This post needs a second pair of eyes."),
                            ("unranked", "This is the newest post that nobody has read yet."),
                        ],
                        max_length=20,
                    ),
                ),
                ("draw_probability", models.FloatField(null=True)),
                ("suggestion", models.JSONField(null=True)),
                ("is_blind", models.BooleanField(default=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("volunteer", "Volunteer"),
                            ("adjudication", "Adjudication"),
                            ("outcome", "Outcome of a case"),
                            ("import", "Imported label"),
                        ],
                        max_length=20,
                    ),
                ),
                ("revision", models.IntegerField(default=1)),
                ("is_current", models.BooleanField(default=True)),
                ("scheme_version", models.IntegerField(default=1)),
                ("answers", models.JSONField(default=dict)),
                ("spans", models.JSONField(default=list)),
                ("accepted_suggestion", models.BooleanField(default=False)),
                ("relevant", models.BooleanField(null=True)),
                ("severe", models.BooleanField(null=True)),
                ("high", models.BooleanField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "annotator",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Author",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("pseudonym", models.CharField(max_length=20)),
            ],
        ),
        migrations.CreateModel(
            name="CarePolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "severe_limit",
                    models.PositiveSmallIntegerField(
                        default=15,
                        help_text="For each person. Anyone can choose a lower limit for themselves.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="severe posts a day",
                    ),
                ),
                (
                    "break_minutes",
                    models.PositiveSmallIntegerField(
                        default=25,
                        validators=[
                            django.core.validators.MinValueValidator(5),
                            django.core.validators.MaxValueValidator(240),
                        ],
                        verbose_name="minutes until a break is proposed",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Helplines",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="One a line.", max_length=2000, verbose_name="helplines"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.CharField(blank=True, max_length=255)),
                ("posted_at", models.DateTimeField(null=True)),
                ("received_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("is_live", models.BooleanField(default=True)),
                ("identity", models.BinaryField(max_length=16)),
                ("twin_key", models.BigIntegerField(db_index=True)),
                ("genre", models.CharField(blank=True, max_length=100)),
                ("link", models.TextField(blank=True)),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, to="annotation.author"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Preferences",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "severe_limit",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, verbose_name="my limit on severe posts a day"
                    ),
                ),
                (
                    "uses_keys",
                    models.BooleanField(
                        default=True,
                        help_text="Turn this off if you dictate, or if you often hit a key by accident.",
                        verbose_name="answer with single keys",
                    ),
                ),
                ("wants_practice", models.BooleanField(default=True)),
                ("practised", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, unique=True, verbose_name="name")),
                (
                    "genre",
                    models.CharField(
                        blank=True,
                        help_text="Such as forum, blog or chat.",
                        max_length=100,
                        verbose_name="genre of platform",
                    ),
                ),
                ("is_reference", models.BooleanField(default=False)),
                ("purpose", models.TextField(blank=True, max_length=1000, verbose_name="purpose")),
                (
                    "legal_basis",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("a", "Consent, article 6(1)(a)"),
                            ("b", "A contract, article 6(1)(b)"),
                            ("c", "A legal obligation, article 6(1)(c)"),
                            ("d", "Vital interests, article 6(1)(d)"),
                            ("e", "A task in the public interest, article 6(1)(e)"),
                            ("f", "Legitimate interests, article 6(1)(f)"),
                        ],
                        max_length=1,
                        verbose_name="legal basis",
                    ),
                ),
                (
                    "health_exception",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("a", "Explicit consent, article 9(2)(a)"),
                            ("c", "Vital interests of someone who cannot consent, article 9(2)(c)"),
                            (
                                "d",
                                "Members of a philosophical, religious, political or union body, article 9(2)(d)",
                            ),
                            ("e", "Manifestly made public by the person, article 9(2)(e)"),
                            ("g", "Substantial public interest, article 9(2)(g)"),
                            ("h", "Health or social care, article 9(2)(h)"),
                            ("i", "Public health, article 9(2)(i)"),
                            ("j", "Scientific research or statistics, article 9(2)(j)"),
                        ],
                        max_length=1,
                        verbose_name="exception for health data",
                    ),
                ),
                (
                    "legal_note",
                    models.TextField(blank=True, max_length=2000, verbose_name="note on the legal basis"),
                ),
                (
                    "retention_days",
                    models.PositiveIntegerField(default=365, verbose_name="retention period in days"),
                ),
            ],
            options={
                "verbose_name": "source",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="TakenNotice",
            fields=[
                (
                    "annotation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="taken",
                        serialize=False,
                        to="annotation.annotation",
                    ),
                ),
                ("taken_at", models.DateTimeField(auto_now_add=True)),
                ("is_seen", models.BooleanField(db_index=True, default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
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
                ("file_name", models.CharField(max_length=255)),
                ("size", models.BigIntegerField(default=0)),
                ("is_live", models.BooleanField(default=True)),
                ("language", models.CharField(default=django.utils.translation.get_language, max_length=10)),
                ("header", models.JSONField(default=list)),
                ("columns", models.JSONField(null=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Not started"),
                            ("pending", "In progress"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="preview",
                        max_length=10,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("created", models.IntegerField(default=0)),
                ("duplicates", models.IntegerField(default=0)),
                ("differing", models.IntegerField(default=0)),
                ("rejected", models.IntegerField(default=0)),
                ("opted_out", models.IntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                (
                    "uploader",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.source"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "post",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotation.post",
                    ),
                ),
                ("answers", models.JSONField(default=dict)),
                ("spans", models.JSONField(default=list)),
                ("model_version", models.IntegerField()),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="batch",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, to="annotation.import"
            ),
        ),
        migrations.CreateModel(
            name="Concern",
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
                ("model_version", models.IntegerField(null=True)),
                ("is_from_archive", models.BooleanField(default=False)),
                ("raised_at", models.DateTimeField(auto_now_add=True)),
                (
                    "annotation",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="annotation.annotation"
                    ),
                ),
                (
                    "staff_member",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.post"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("job", models.CharField(max_length=50)),
                ("is_given_up", models.BooleanField(default=False)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "post",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        to="annotation.post",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="annotation",
            name="post",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="annotations", to="annotation.post"
            ),
        ),
        migrations.CreateModel(
            name="QueueEntry",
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
                    "draw",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "uncertain",
                                "The model is unsure about this post, so it learns much from your answer.",
                            ),
                            ("committee", "Several models disagree about this post."),
                            ("likely", "The model thinks that this post may be worrying."),
                            (
                                "resembling",
                                "This post resembles others that were worrying without saying so.",
                            ),
                            ("random", "This post was drawn at random."),
                            (
                                "held_out",
                                "This post was drawn at random, to measure how well the model does.",
                            ),
                            ("second_reading", "This post needs a second pair of eyes."),
                            ("unranked", "This is the newest post that nobody has read yet."),
                        ],
                        max_length=20,
                    ),
                ),
                ("draw_probability", models.FloatField(null=True)),
                ("twin_key", models.BigIntegerField(unique=True)),
                ("rank", models.IntegerField(db_index=True)),
                ("is_worrying", models.BooleanField(default=False)),
                (
                    "leased_to",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.post"),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RejectedRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("row", models.IntegerField()),
                ("reason", models.TextField()),
                ("cells", models.JSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rejected_rows",
                        to="annotation.import",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="post",
            name="source",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.source"),
        ),
        migrations.CreateModel(
            name="OptOutList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source_name", models.TextField()),
                (
                    "key",
                    models.CharField(default=annotation.models.opt_outs.new_key, max_length=64, unique=True),
                ),
                ("changed_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "source",
                    models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="annotation.source"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="author",
            name="source",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, to="annotation.source"
            ),
        ),
        migrations.CreateModel(
            name="TalkRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "contact",
                    models.CharField(
                        blank=True, max_length=200, verbose_name="how and when can staff reach you?"
                    ),
                ),
                ("asked_at", models.DateTimeField(auto_now_add=True)),
                ("settled_at", models.DateTimeField(null=True)),
                (
                    "settled_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "volunteer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadChunk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("content", models.BinaryField()),
                (
                    "batch",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chunks",
                        to="annotation.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OptOut",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("subject", models.CharField(max_length=32)),
                (
                    "list",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="annotation.optoutlist",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("list", "digest", "subject"), name="listed_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Unscored",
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
                ("is_live", models.BooleanField()),
            ],
            options={
                "indexes": [models.Index(fields=["-is_live", "post"], name="unscored_live_first")],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "draw",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "uncertain",
                                "The model is unsure about this post, so it learns much from your answer.",
                            ),
                            ("committee", "Several models disagree about this post."),
                            ("likely", "The model thinks that this post may be worrying."),
                            (
                                "resembling",
                                "This post resembles others that were worrying without saying so.",
                            ),
                            ("random", "This post was drawn at random."),
                            (
                                "held_out",
                                "This post was drawn at random, to measure how well the model does.",
                            ),
                            ("second_reading", "This post needs a second pair of eyes."),
                            ("unranked", "This is the newest post that nobody has read yet."),
                        ],
                        max_length=20,
                    ),
                ),
                ("draw_probability", models.FloatField(null=True)),
                ("suggestion", models.JSONField(null=True)),
                ("is_blind", models.BooleanField(default=True)),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("volunteer", "Volunteer"),
                            ("adjudication", "Adjudication"),
                            ("outcome", "Outcome of a case"),
                            ("import", "Imported label"),
                        ],
                        default="volunteer",
                        max_length=20,
                    ),
                ),
                ("draft", models.JSONField(null=True)),
                ("draft_due_at", models.DateTimeField(db_index=True, null=True)),
                ("is_worrying", models.BooleanField(default=False)),
                ("is_finished", models.BooleanField(default=False)),
                ("served_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "annotator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="annotation.post"),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["annotator", "served_at"], name="served_lately")],
                "constraints": [
                    models.UniqueConstraint(fields=("annotator", "post", "origin"), name="served_once")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("is_live", True)), fields=["received_at"], name="live_by_arrival"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("identity",), name="no_duplicate_posts"),
        ),
        migrations.AddConstraint(
            model_name="author",
            constraint=models.UniqueConstraint(fields=("source", "name"), name="one_author_per_name"),
        ),
        migrations.AddConstraint(
            model_name="talkrequest",
            constraint=models.UniqueConstraint(
                condition=models.Q(("settled_at", None)), fields=("volunteer",), name="one_open_talk"
            ),
        ),
    ]
