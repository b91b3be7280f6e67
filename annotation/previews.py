"""A first look at an uploaded file of posts, for the page on which an admin confirms its columns."""

from annotation.exchange.formats.own import is_own
from annotation.exchange.imports import start_survey
from annotation.files import UnclearColumns, UnreadableFile
from annotation.imports import finish_import, read_posts
from annotation.models import Import
from annotation.uploads import open_upload


def recognize_columns(*, batch: Import) -> None:
    try:
        file = read_posts(open_upload(batch))
        batch.header, batch.columns = file.header, file.columns
    except UnclearColumns as unclear:
        batch.header, batch.columns = unclear.header, {}
    except UnreadableFile as error:
        finish_import(batch=batch, error=str(error))
    batch.save()
    if is_own(batch.header):  # or its annotations would be lost
        start_survey(batch=batch)
