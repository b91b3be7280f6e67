from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("function", models.CharField(max_length=200)),
                ("arguments", models.CharField(max_length=200)),
                ("language", models.CharField(max_length=10)),
                ("figures", models.JSONField(null=True)),
                ("taken_at", models.DateTimeField(null=True)),
                ("wanted_at", models.DateTimeField()),
                ("due_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("function", "arguments", "language"), name="one_snapshot_per_call"
                    )
                ],
            },
        ),
    ]
