"""Secrets that Vangnet must be able to read again are stored under a key derived from SECRET_KEY."""

from base64 import urlsafe_b64encode
from typing import TYPE_CHECKING, Any

from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class WrongKey(Exception):
    pass


class Unreadable(str):
    """Stands in, empty, for a secret that was stored under another key. Saving its row keeps that secret."""

    stored: str


def _cipher() -> "Fernet":
    from cryptography.fernet import Fernet  # 6 MB, and most workers never meet a secret

    return Fernet(urlsafe_b64encode(salted_hmac("vangnet secrets", "at rest", algorithm="sha256").digest()))


def encrypt(secret: str) -> str:
    if isinstance(secret, Unreadable):
        return secret.stored
    return secret and _cipher().encrypt(secret.encode()).decode()


def decrypt(stored: str) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return stored and _cipher().decrypt(stored.encode()).decode()
    except InvalidToken:
        secret = Unreadable()
        secret.stored = stored
        return secret


def readable(secret: str) -> str:
    """For where a secret is used: loading its row never fails, so that pages and workers carry on."""
    if isinstance(secret, Unreadable):
        raise WrongKey(
            _("The stored secret cannot be read: Vangnet’s secret key has changed. Put the old key back.")
        )
    return secret


class EncryptedField(models.CharField):
    """`max_length` is that of the secret itself."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def from_db_value(self, value: str | None, *args: Any) -> str | None:
        return value and decrypt(value)

    def get_prep_value(self, value: Any) -> str:
        return encrypt(value)
