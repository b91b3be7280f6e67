from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
SIZE = 60_000
_LONGEST_KEY = 100


class Memo(dict[str, Value]):
    """Works out what it lacks, and starts afresh when full. Unlike `lru_cache`, others can fill it."""

    def __init__(self, work_out: Callable[[str], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: str) -> Value:
        if len(self) >= SIZE:
            self.clear()
        value = self._work_out(key)
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
