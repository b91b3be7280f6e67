"""What an export says in place of things that would give a person away."""

from functools import lru_cache
from hashlib import blake2b

from django.conf import settings


@lru_cache(maxsize=1)
def _secret(secret_key: str) -> bytes:
    return blake2b(secret_key.encode(), person=b"vangnet export").digest()


def _keyed(content: bytes, size: int) -> bytes:
    return blake2b(content, key=_secret(settings.SECRET_KEY), digest_size=size).digest()


def reader_pseudonym(name: str) -> str:
    return f"reader-{_keyed(name.encode(errors='ignore'), 4).hex()}" if name else ""


def seal(identity: bytes) -> bytes:
    """A post's identity, as a hash against which nobody can try names or masked words.

    Sealing can be undone with the same secret, so a centre knows its own posts again, and another centre
    exports the keys that it imported.
    """
    return _feistel(identity, b"0123")


def unseal(key: bytes) -> bytes:
    return _feistel(key, b"3210")


def _feistel(block: bytes, rounds: bytes) -> bytes:
    left, right = block[:8], block[8:]
    for number in rounds:
        mixed = int.from_bytes(left) ^ int.from_bytes(_keyed(bytes([number]) + right, 8))
        left, right = right, mixed.to_bytes(8)
    return right + left
