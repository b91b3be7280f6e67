"""A process that has trained, read or imported holds hundreds of megabytes that only its end gives back."""

import time

import psutil

BUSY_SECONDS = 0.25  # of the processor; finding nothing to do takes far less


class Idleness:
    def __init__(self, *, seconds: float, spare_bytes: int) -> None:
        """The process may keep `spare_bytes` more than it has now."""
        self.seconds = seconds
        self.most_bytes = _resident_bytes() + spare_bytes
        self.since, self.spent = time.monotonic(), time.process_time()

    def wastes_memory(self) -> bool:
        """Whether this process has grown, and has had next to nothing to do for the given time."""
        now, spent = time.monotonic(), time.process_time()
        if now - self.since < self.seconds:
            return False
        was_idle = spent - self.spent < BUSY_SECONDS
        self.since, self.spent = now, spent
        return was_idle and _resident_bytes() > self.most_bytes


def _resident_bytes() -> int:
    return psutil.Process().memory_info().rss
