"""Adding and deleting resources."""

import io
from collections.abc import Sequence
from typing import BinaryIO

from django.db import transaction
from django.db.models import Sum
from django.utils.translation import gettext as _

from accounts.models import User
from annotation.files import UnreadableFile
from annotation.files.limits import MEGABYTE, check_size
from annotation.imports import finish_import
from annotation.models import Import, Source
from annotation.posts import NewPost, store_posts
from annotation.work.bulk import batches, insert_new, polite_transaction
from learning.resources.models import Entry, Proposal, Resource
from learning.resources.readers.texts import read_texts
from learning.resources.readers.words import read_lexicon, read_terms

MAX_BYTES = 20 * MEGABYTE
MAX_LIST_BYTES = 5 * MEGABYTE
# In all files of a kind together, since every experiment holds them in memory.
MOST_CHARACTERS = 20_000_000
MOST_ENTRIES = {Resource.Kind.TERMS: 5_000}
USUAL_MOST_ENTRIES = 100_000

Entries = Sequence[tuple[str, float | None]]


def read_entries(kind: Resource.Kind, stream: BinaryIO, name: str) -> Entries:
    check_size(stream.seek(0, io.SEEK_END), MAX_BYTES if kind in Resource.CORPUS else MAX_LIST_BYTES)
    if kind == Resource.Kind.LEXICON:
        return read_lexicon(stream)
    if kind == Resource.Kind.TERMS:
        return [(term, None) for term in read_terms(stream)]
    return [(text, None) for text in read_texts(stream, name, are_chats=kind == Resource.Kind.TRANSCRIPTS)]


@transaction.atomic
def add_resource(*, kind: Resource.Kind, name: str, entries: Entries, uploader: User | None) -> Resource:
    if not entries:
        raise UnreadableFile(_("The file is empty."))
    resource = Resource.objects.create(
        kind=kind,
        name=name,
        count=len(entries),
        characters=sum(len(text) for text, _polarity in entries),
        uploader=uploader,
    )
    _check_room(kind)
    for batch in batches(entries):
        rows = [{"text": text, "polarity": polarity} for text, polarity in batch]
        insert_new(Entry, rows, resource_id=resource.pk)
    return resource


def _check_room(kind: Resource.Kind) -> None:
    totals = Resource.objects.filter(kind=kind).aggregate(entries=Sum("count"), size=Sum("characters"))
    most = MOST_ENTRIES.get(kind, USUAL_MOST_ENTRIES)
    if totals["entries"] > most or totals["size"] > MOST_CHARACTERS:
        raise UnreadableFile(
            _(
                "Files of this kind can hold %(entries)d entries and %(millions)d million characters "
                "together: shorten this one or delete another."
            )
            % {"entries": most, "millions": MOST_CHARACTERS // 1_000_000}
        )


@transaction.atomic
def delete_resource(*, resource: Resource) -> None:
    """Proposals that nobody has accepted or rejected may quote a deleted corpus, so they go too."""
    if resource.kind in Resource.CORPUS:
        Proposal.objects.filter(state=Proposal.State.PROPOSED).delete()
    resource.delete()


def archive_transcripts(*, resource: Resource, source: Source, admin: User) -> Import:
    """Store each transcript as an archive post, for volunteers to mark spans in."""
    # Never pending: there is no file for a worker to take up.
    archive = Import.objects.create(
        source=source, uploader=admin, file_name=resource.name, is_live=False, state=Import.State.FAILED
    )
    for texts in batches(resource.entries.values_list("text", flat=True)):
        with polite_transaction():
            created = len(store_posts(source=source, posts=list(map(NewPost, texts)), batch=archive))
            archive.created += created
            archive.duplicates += len(texts) - created
            archive.save()
    finish_import(batch=archive)
    resource.archive = archive
    resource.save(update_fields=["archive"])
    return archive
