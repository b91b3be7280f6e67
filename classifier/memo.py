from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
_LONGEST_KEY = 100


class Memo(dict[str, Value]):
    """Works out what it lacks, and starts afresh when full. Unlike `lru_cache`, others can fill it."""

    size = 60_000

    def __init__(self, work_out: Callable[[str], Value]) -> None:
        self._work_out = work_out

    def __missing__(self, key: str) -> Value:
        if len(self) >= self.size:
            self.clear()
        value = self._work_out(key)
        if len(key) <= _LONGEST_KEY:
            self[key] = value
        return value
