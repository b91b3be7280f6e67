import pkgutil

from django.db import migrations, models

from annotation import migrations as released

LAST_RELEASED = max(module.name for module in pkgutil.iter_modules(released.__path__))


def count_letters(apps, schema_editor):
    apps.get_model("annotation", "Post").objects.update(length=models.functions.Length("text"))


class Migration(migrations.Migration):
    dependencies = [("annotation", LAST_RELEASED)]
    operations = [
        migrations.AddField("source", "shelf", models.IntegerField(default=7)),
        migrations.AddField("post", "length", models.IntegerField(null=True)),
        migrations.RunPython(count_letters),
    ]
