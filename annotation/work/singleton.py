from typing import Self

from django.db import models


class Singleton(models.Model):
    """Settings that an admin edits: one row, with the fields' defaults until it is first saved."""

    class Meta:
        abstract = True

    @classmethod
    def current(cls) -> Self:
        return cls._default_manager.first() or cls(pk=1)
