import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("actor", models.CharField(blank=True, max_length=150)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("logged_in", "Logged in"),
                            ("login_failed", "Login failed"),
                            ("locked_out", "Locked out"),
                            ("logged_out", "Logged out"),
                            ("invited", "Invited someone"),
                            ("person_changed", "Changed a person"),
                            ("password_changed", "Changed a password"),
                            ("second_factor_changed", "Changed a second factor"),
                            ("token_changed", "Issued or revoked a token"),
                            ("case_read", "Read a case"),
                            ("post_read", "Read a post"),
                            ("revealed", "Revealed an author"),
                            ("searched", "Searched"),
                            ("exported", "Exported"),
                            ("erased", "Erased"),
                            ("retention_announced", "Announced a round of retention"),
                            ("thresholds_changed", "Changed thresholds"),
                            ("model_changed", "Changed the live model"),
                            ("settings_changed", "Changed settings"),
                            ("backed_up", "Made a backup"),
                            ("restored", "Restored a backup"),
                        ],
                        max_length=30,
                    ),
                ),
                ("subject", models.CharField(blank=True, max_length=200)),
                ("details", models.JSONField(default=dict)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["at"], name="trail_by_time"),
                    models.Index(fields=["actor", "at"], name="trail_by_actor"),
                    models.Index(fields=["action", "at"], name="trail_by_action"),
                    models.Index(fields=["actor", "action", "at"], name="trail_by_both"),
                    models.Index(fields=["subject", "at"], name="trail_by_subject"),
                ],
            },
        ),
    ]
