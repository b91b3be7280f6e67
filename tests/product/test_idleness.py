import time

from vangnet import idleness
from vangnet.idleness import Idleness


def work(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def test_a_grown_process_wastes_memory_once_its_work_has_stopped():
    watch = Idleness(seconds=0, spare_bytes=10_000_000)
    _held = b"x" * 100_000_000
    work(idleness.BUSY_SECONDS)
    assert not watch.wastes_memory()
    assert watch.wastes_memory()


def test_a_short_pause_or_a_lean_process_wastes_none():
    watch = Idleness(seconds=60, spare_bytes=10_000_000)
    _held = b"x" * 100_000_000
    assert not watch.wastes_memory()
    assert not Idleness(seconds=0, spare_bytes=10_000_000).wastes_memory()
