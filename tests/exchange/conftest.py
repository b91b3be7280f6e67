import pytest

from tests.exchange.helpers import as_bytes, run


@pytest.fixture
def file_of(tmp_path):
    def write(content, name="file.txt"):
        (tmp_path / name).write_bytes(as_bytes(content))
        return tmp_path / name

    return write


@pytest.fixture
def import_posts(db, file_of):
    return lambda content, *options: run("import_posts", file_of(content), *options)


@pytest.fixture
def import_annotations(db, file_of):
    def import_with(content, mapping=(), *options, name="file.txt"):
        pairs = [word for label in mapping for word in ("--map", label, mapping[label])]
        return run("import_annotations", file_of(content, name), *pairs, *options)

    return import_with
