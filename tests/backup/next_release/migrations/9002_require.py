from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("annotation", "9001_convert")]
    operations = [migrations.AlterField("post", "length", models.IntegerField())]
