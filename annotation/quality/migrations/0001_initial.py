import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="QualityPolicy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "second_reading_share",
                    models.PositiveSmallIntegerField(
                        default=10,
                        help_text="Agreement is measured on these. Every “I do not know” gets a second reader as well.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="percentage of posts that get a second reader",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="GuidelineText",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scheme_version", models.IntegerField()),
                ("language", models.CharField(max_length=10)),
                ("question", models.CharField(max_length=50)),
                ("option", models.CharField(blank=True, max_length=50)),
                ("text", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("scheme_version", "language", "question", "option"), name="one_text_per_place"
                    )
                ],
            },
        ),
    ]
