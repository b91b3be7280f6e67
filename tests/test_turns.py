import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from annotation.models import Source
from annotation.work import journal
from annotation.work.bulk import polite_transaction
from annotation.work.turns import one_turn

pytestmark = [pytest.mark.embedded_only, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def other_writer():
    connection.ensure_connection()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        yield other


def patience():
    return connection.connection.execute("PRAGMA busy_timeout").fetchone()[0]


@pytest.mark.parametrize("write", [Source.objects.create, transaction.atomic(Source.objects.create)])
def test_a_write_keeps_trying_until_the_other_writer_is_done(other_writer, write):
    before, tries = patience(), []

    def make_way_at_last(execute, *call):
        tries.append(call)
        if len(tries) == 20:
            other_writer.rollback()
        return execute(*call)

    with connection.execute_wrapper(make_way_at_last):
        write(name="forum")
    assert Source.objects.count() == 1
    assert patience() == before


def test_a_write_gives_up_when_sqlite_would(other_writer):
    before = patience()
    connection.connection.execute("PRAGMA busy_timeout=30")
    try:
        with pytest.raises(OperationalError, match="locked"):
            Source.objects.create(name="forum")
        assert patience() == 30
    finally:
        connection.connection.execute(f"PRAGMA busy_timeout={before}")


def test_what_was_saved_in_a_turn_stays_when_the_next_step_fails():
    create = transaction.atomic(Source.objects.create)
    with pytest.raises(IntegrityError), one_turn():
        create(name="forum")
        create(name="forum")
    assert Source.objects.count() == 1


def test_bulk_work_empties_a_long_log_once_no_reader_needs_it(monkeypatch):
    def log_after_writing(name):
        with polite_transaction():
            Source.objects.create(name=name)
        return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size

    assert log_after_writing("short")
    monkeypatch.setattr(journal, "LONG_BYTES", 1)
    before = patience()
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
        reader.executescript("BEGIN; SELECT * FROM annotation_source")
        assert log_after_writing("read")
    assert not log_after_writing("long")
    assert (Source.objects.count(), patience()) == (3, before)
