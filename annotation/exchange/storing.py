"""Stores a batch of entries: posts by the duplicate rule, and the readings that are not here yet."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from itertools import compress, groupby

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.concerns import raise_concerns
from annotation.exchange.lines import FIELDS, Line, annotations_of, as_json
from annotation.exchange.models import LabelImport, Provenance
from annotation.exchange.readings import Entry
from annotation.files import Rejection
from annotation.imports import reject_rows
from annotation.masking import mask
from annotation.models import Annotation, Concern, Import, Post, Source
from annotation.posts import ExportedPost, NewPost, Offer, identity, twin_key
from annotation.scheme import SCHEME
from annotation.work.bulk import batches, insert_new

CONTENT = ("answers", "spans", *(task.id for task in SCHEME.tasks))


def store_entries(*, labels: LabelImport, rows: list[Entry | Rejection]) -> None:
    """Call this in a transaction. It counts in `labels` and its batch, which the caller saves."""
    batch = labels.batch
    rejections = [row for row in rows if isinstance(row, Rejection)]
    entries = [row for row in rows if isinstance(row, Entry)]
    placed, created_before = [], batch.created
    for name, group in groupby(entries, key=lambda entry: entry.source):
        source = Source.objects.get_or_create(name=name)[0] if name else batch.source
        for entry, post in _place(batch, source, list(group)):
            if post.text == entry.post.text or mask(post.text) == mask(entry.post.text):
                placed.append((entry, post))
            else:
                reason = _(
                    "A stored post has this id but another text: import the file under another source or "
                    "without its id column."
                )
                rejections.append(Rejection(entry.row, reason, entry.cells))
    batch.duplicates += len(placed) - (batch.created - created_before)
    reject_rows(batch=batch, rows=sorted(rejections, key=lambda rejection: rejection.row))
    _store_readings(labels, [(entry, post) for entry, post in placed if entry.readings])


def _place(batch: Import, source: Source, entries: list[Entry]) -> Iterator[tuple[Entry, Post]]:
    """Each entry with its stored post. A bare text is the post of this source that has those very words."""
    bare = {entry.post.text for entry in entries if _is_bare(entry.post)}
    twins = Post.objects.filter(twin_key__in=[twin_key(text) for text in bare]).order_by("-pk")
    same_words = {post.text: post for post in twins if post.source_id == source.pk}
    others = {
        one.row: one.post for one in entries if not (_is_bare(one.post) and one.post.text in same_words)
    }
    intake = Offer(source, list(others.values())).store(batch)
    batch.created += len(intake.keys)
    batch.opted_out += intake.opted_out
    keys = {row: identity(source, post) for row, post in compress(others.items(), intake.is_admitted)}
    # Locked, so that two imports of one file do not both find a reading missing.
    locked = Post.objects.select_for_update(no_key=True).filter(identity__in=keys.values()).order_by("pk")
    stored = {bytes(post.identity): post for post in locked.only("identity", "twin_key", "text")}
    for entry in entries:
        if entry.row in keys:
            yield entry, stored[keys[entry.row]]
        elif entry.row not in others:
            yield entry, same_words[entry.post.text]


def _is_bare(post: NewPost) -> bool:
    return not (isinstance(post, ExportedPost) or post.id or post.author or post.posted_at)


def _fingerprint(reader: str | None, fields: Line, *, is_exported: bool) -> str:
    """An exported revision is known by its moment; another tool's reading only by what it says."""
    moment = (
        (fields["origin"], fields["revision"], fields["created_at"].astimezone(UTC)) if is_exported else ()
    )
    return as_json([reader or "", *moment, *(fields[name] for name in CONTENT)])


def _store_readings(labels: LabelImport, placed: list[tuple[Entry, Post]]) -> None:
    stored = annotations_of([post for _entry, post in placed])
    new: dict[tuple[int, str], tuple[Annotation, str]] = {}
    repeated, withdrawn = [], []
    defaults = {"origin": Annotation.Origin.IMPORT.value, "created_at": timezone.now()}
    for entry, post in placed:
        is_exported = isinstance(entry.post, ExportedPost)
        known = {
            _fingerprint(one["reader"], one, is_exported=is_exported): key
            for key, one in stored[post.pk].items()
            if is_exported or one["is_current"]
        }
        for reading in entry.readings:
            fingerprint = _fingerprint(reading.reader, reading.fields, is_exported=is_exported)
            if key := known.get(fingerprint):
                repeated.append(key)
                withdrawn += [] if reading.fields.get("is_current", True) else [key]
            else:
                earlier = sum((one["reader"] or "") == reading.reader for one in stored[post.pk].values())
                fields = defaults | {"revision": earlier + 1} | reading.fields
                new[post.pk, fingerprint] = Annotation(post=post, **fields), reading.reader
    labels.created += len(new)
    labels.duplicates += sum(len(entry.readings) for entry, _post in placed) - len(new)
    Provenance.objects.filter(pk__in=repeated).update(batch=labels.batch)
    if not (placed and isinstance(placed[0][0].post, ExportedPost)):
        withdrawn += _corrected(labels.batch, {(one.post_id, reader) for one, reader in new.values()})
    Annotation.objects.filter(pk__in=withdrawn, provenance__isnull=False).update(is_current=False)
    for some in batches(new.values()):
        _insert(labels.batch, some)


def _corrected(batch: Import, readers: set[tuple[int, str]]) -> list[int]:
    """What an earlier file of this name said for these posts and readers, and this one does not."""
    earlier = Provenance.objects.filter(
        annotation__post__in={post for post, _reader in readers}, batch__file_name=batch.file_name
    )
    rows = earlier.exclude(batch=batch).values_list("pk", "annotation__post", "reader")
    return [key for key, post, reader in rows if (post, reader) in readers]


def _insert(batch: Import, readings: list[tuple[Annotation, str]]) -> None:
    # Not `bulk_create`, which would stamp each with the present time.
    columns = [*FIELDS.values(), Annotation._meta.get_field("post")]
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for every value
    rows = [
        {
            str(field.column): field.get_db_prep_save(getattr(one, field.attname), database)
            for field in columns
        }
        for one, _reader in readings
    ]
    for (annotation, _reader), key in zip(readings, sorted(insert_new(Annotation, rows)), strict=True):
        annotation.pk = key
    insert_new(
        Provenance,
        [{"annotation_id": one.pk, "reader": reader} for one, reader in readings],
        batch_id=batch.pk,
    )
    raise_concerns(_concerns(batch, [annotation for annotation, _reader in readings]))


def _concerns(batch: Import, annotations: list[Annotation]) -> Iterator[Concern]:
    """Worrying readings go to staff, for twins too. An archive reaches only the archive's list."""
    worrying = [(one, reason) for one in annotations if one.is_current for reason in one.reasons]
    twins = Post.objects.filter(twin_key__in={one.post.twin_key for one, _reason in worrying})
    posts = defaultdict(list)
    for twin, key in twins.values_list("twin_key", "pk"):
        posts[twin].append(key)
    for one, reason in worrying:
        for key in posts[one.post.twin_key]:
            yield Concern(
                post_id=key,
                reason=reason,
                annotation=one,
                evidence=one.spans if key == one.post_id else [],
                is_from_archive=not batch.is_live,
            )
