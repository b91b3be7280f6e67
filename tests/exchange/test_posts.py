"""Importing posts, in the database and by command."""

import io
from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import OperationalError

from annotation import imports, portions, uploads
from annotation.exchange import imports as label_imports
from annotation.exchange.tasks import import_annotations
from annotation.files import MAX_FILE_BYTES, MAX_POST_CHARACTERS, Rejection
from annotation.models import Annotation, Author, Import, Post, RejectedRow, Source, Unscored, UploadChunk
from annotation.posts import NewPost, store_posts
from annotation.tasks import import_uploads
from annotation.work.leases import FREE
from tests.builders import make_post, next_assignment
from tests.exchange.helpers import run

MONDAY, TUESDAY = datetime(2024, 3, 4, tzinfo=UTC), datetime(2024, 3, 5, tzinfo=UTC)
MANY = "id,tekst,severe\n0,,0\n" + "".join(f"{number},Bericht {number},0\n" for number in range(1, 1200))


@pytest.fixture(autouse=True)
def many_is_three_portions(monkeypatch):
    monkeypatch.setattr(imports, "POSTS", 500)
    monkeypatch.setattr(label_imports, "ANNOTATED_POSTS", 500)


@pytest.fixture
def forum(db):
    return Source.objects.create(name="forum", genre="forum")


@pytest.fixture
def uploaded(forum, admin, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 10_000)
    file = SimpleUploadedFile("posts.csv", MANY.encode())
    return uploads.store_upload(file=file, source=forum, uploader=admin, is_live=True)


@pytest.mark.parametrize(
    ("first", "second", "stored"),
    [
        (NewPost("hoi", id="1"), NewPost("bewerkt", id="1", author="an"), 1),
        (NewPost("hoi", id="1"), NewPost("hoi", id="2"), 2),
        (NewPost("hoi", author="an", posted_at=MONDAY), NewPost("hoi", author="an", posted_at=MONDAY), 1),
        (NewPost("hoi", author="an", posted_at=MONDAY), NewPost("hoi", author="an", posted_at=TUESDAY), 2),
        (NewPost("hoi", author="an"), NewPost("hoi", author="bert"), 2),
        (NewPost("hoi", author="an"), NewPost("Hoi", author="an"), 2),
    ],
)
def test_the_duplicate_rule(forum, first, second, stored):
    assert len(store_posts(source=forum, posts=[first, second])) == stored
    assert store_posts(source=forum, posts=[second, first]) == []
    assert Post.objects.count() == Unscored.objects.count() == stored


def test_another_source_has_its_own_ids_and_authors(forum):
    for source in (forum, Source.objects.create(name="blog")):
        store_posts(source=source, posts=[NewPost("hoi", id="1", author="an")])
    assert (Post.objects.count(), Author.objects.count()) == (2, 2)


def test_the_same_words_from_two_authors_are_twins(forum):
    posts = [
        NewPost("Ik ben moe", author="an"),
        NewPost("ik  ben\nMOE", author="bert"),
        NewPost("Ik ben blij"),
        NewPost("ik\tben\nblij"),
    ]
    store_posts(source=forum, posts=posts)
    first, second, third, fourth = Post.objects.order_by("pk")
    assert first.twin_key == second.twin_key != third.twin_key == fourth.twin_key
    assert first.author != second.author


def test_a_belgian_excel_file_repeats_the_clean_one(import_posts):
    clean = 'text,author,date\n"Café, één\nregel",an,2024-03-04\n'
    excel = 'sep=;\r\nExport\r\n\r\nTEKST;Auteur;Datum\r\n"Café, één\r\nregel";an;4/3/2024\r\n'.encode(
        "cp1252"
    )
    assert import_posts(clean) == {"created": 1, "duplicates": 0, "rejected": 0}
    assert import_posts(excel) == {"created": 0, "duplicates": 1, "rejected": 0}


def test_the_command_names_rejected_rows_unused_columns_and_reused_ids(import_posts, capsys):
    import_posts("id,tekst\n1,geheim\n")
    result = import_posts(f"id,tekst,ernst\n1,ander geheim,1\n2,,0\n3,{'a' * (MAX_POST_CHARACTERS + 1)},0\n")
    assert result == {"created": 0, "duplicates": 1, "rejected": 2}
    said = capsys.readouterr().err
    assert all(words in said for words in ("Row 3: ", "Row 4: ", "Not imported: ernst", "another text: 1"))
    assert "geheim" not in said


def test_columns_source_and_archive_are_the_users_choice(import_posts):
    import_posts(
        "a,b\nhoi,an\n", "--column", "text", "a", "--column", "author", "b", "--source", "chat", "--archive"
    )
    assert Post.objects.values_list("text", "author__name", "source__name", "is_live").get() == (
        "hoi",
        "an",
        "chat",
        False,
    )


@pytest.mark.parametrize("command", ["import_posts", "import_annotations"])
def test_a_file_that_breaks_halfway_stores_nothing(db, file_of, command):
    with pytest.raises(CommandError, match="Row 1202"):
        run(command, file_of(MANY + '1200,"niet gesloten,0\n'))
    assert not Post.objects.exists()


@pytest.mark.parametrize("command", ["import_posts", "import_annotations"])
def test_a_file_over_the_limit_or_missing_is_refused(db, file_of, command):
    with (path := file_of("tekst\n")).open("ab") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(CommandError, match="larger than 1000 MB"):
        run(command, path)
    with pytest.raises(CommandError, match="No such file"):
        run(command, path.with_name("elders.csv"))
    assert not Import.objects.exists()


def test_an_upload_reads_back_across_its_chunks(uploaded):
    stream = uploads.open_upload(uploaded)
    assert uploaded.chunks.count() == 3
    assert stream.read() == MANY.encode()
    stream.seek(-5, io.SEEK_END)
    assert stream.read() == MANY.encode()[-5:]


def interrupt(task, monkeypatch, module):
    """Runs the task until the database goes away in its second batch."""
    advance = module.advance

    def fail_in_second_batch(*, batch, **more):
        if batch.created > 500:
            raise OperationalError
        advance(batch=batch, **more)

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(module, "advance", fail_in_second_batch)
        task()
    task()  # the lease still holds
    assert Post.objects.count() == 499
    Import.objects.update(leased_until=FREE)


def assert_finished_with_each_row_counted_once():
    assert Import.objects.values_list("state", "created", "duplicates", "rejected").get() == (
        "done",
        1199,
        0,
        1,
    )
    assert (Post.objects.count(), RejectedRow.objects.count(), UploadChunk.objects.count()) == (1199, 1, 0)


def test_a_killed_import_goes_on_where_it_was(uploaded, monkeypatch):
    imports.start_import(batch=uploaded, columns={"text": "tekst", "id": "id"})
    interrupt(import_uploads, monkeypatch, imports)
    import_uploads()
    assert_finished_with_each_row_counted_once()


def test_a_killed_import_of_annotations_goes_on_where_it_was(uploaded, monkeypatch):
    label_imports.start_survey(batch=uploaded)
    import_annotations()
    label_imports.start_label_import(
        labels=uploaded.labels, mapping={"severe: 0": "severe:no"}, is_live=False
    )
    interrupt(import_annotations, monkeypatch, label_imports)
    import_annotations()
    assert_finished_with_each_row_counted_once()
    assert Annotation.objects.count() == Import.objects.get().labels.created == 1199


def portions_of(texts):
    rows = [Rejection(number, "", {"text": text}) for number, text in enumerate(texts)]
    return [len(portion) for portion in portions.remaining_portions(Import(), rows, 32)]


def test_an_import_takes_less_at_once_while_someone_annotates(volunteer):
    make_post()
    assert portions_of(["hoi"] * 40) == [32, 8]
    next_assignment(annotator=volunteer)
    assert portions_of(["hoi"] * 5) == [2, 2, 1]


def test_long_posts_come_in_smaller_portions(db):
    assert portions_of(["a" * MAX_POST_CHARACTERS] * 40) == [21, 19]


def test_a_killed_command_is_marked_as_interrupted(forum):
    Import.objects.create(source=forum, state=Import.State.PENDING)
    import_uploads()
    assert "Import the file again" in Import.objects.get(state=Import.State.FAILED).error


def test_a_forgotten_preview_is_deleted_with_its_file(uploaded):
    Import.objects.update(started_at=MONDAY)
    import_uploads()
    assert not UploadChunk.objects.exists()
