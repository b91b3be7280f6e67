from annotation.models.annotations import Annotation, Assignment, Draw, QueueEntry
from annotation.models.concerns import Concern, Grounds, Reason
from annotation.models.helplines import Helplines
from annotation.models.imports import Import, RejectedRow, UploadChunk
from annotation.models.posts import Author, Post, Source, Unscored

__all__ = [
    "Annotation",
    "Assignment",
    "Author",
    "Concern",
    "Draw",
    "Grounds",
    "Helplines",
    "Import",
    "Post",
    "QueueEntry",
    "Reason",
    "RejectedRow",
    "Source",
    "Unscored",
    "UploadChunk",
]
