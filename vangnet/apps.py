from django.apps import AppConfig


class VangnetConfig(AppConfig):
    name = "vangnet"

    def ready(self) -> None:
        from vangnet.celery import app

        app.set_default()
