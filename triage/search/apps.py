from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate


class SearchConfig(AppConfig):
    name = "triage.search"

    def ready(self) -> None:
        from triage.search.index import install_index

        # Not a migration: SQLite drops a table's triggers whenever a later migration alters it.
        post_migrate.connect(install_index, sender=apps.get_app_config("annotation"))
