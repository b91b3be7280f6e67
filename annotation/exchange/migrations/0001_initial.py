import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("annotation", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="LabelImport",
            fields=[
                (
                    "batch",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="labels",
                        serialize=False,
                        to="annotation.import",
                    ),
                ),
                ("format", models.CharField(blank=True, max_length=20)),
                ("survey", models.JSONField(null=True)),
                ("mapping", models.JSONField(null=True)),
                ("created", models.IntegerField(default=0)),
                ("duplicates", models.IntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Provenance",
            fields=[
                (
                    "annotation",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="annotation.annotation",
                    ),
                ),
                ("reader", models.CharField(blank=True, max_length=40)),
                (
                    "batch",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="annotation.import"
                    ),
                ),
            ],
        ),
    ]
