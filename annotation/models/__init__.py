from annotation.models.annotations import Annotation, Draw
from annotation.models.attempts import Attempt
from annotation.models.care import CarePolicy, Preferences, TakenNotice, TalkRequest
from annotation.models.concerns import Concern, Grounds, Reason
from annotation.models.helplines import Helplines
from annotation.models.imports import Import, RejectedRow, UploadChunk
from annotation.models.opt_outs import OptOut, OptOutList
from annotation.models.posts import Author, Post, Source, Unscored, post_time
from annotation.models.queue import Assignment, QueueEntry, Suggestion

__all__ = [
    "Annotation",
    "Assignment",
    "Attempt",
    "Author",
    "CarePolicy",
    "Concern",
    "Draw",
    "Grounds",
    "Helplines",
    "Import",
    "OptOut",
    "OptOutList",
    "Post",
    "Preferences",
    "QueueEntry",
    "Reason",
    "RejectedRow",
    "Source",
    "Suggestion",
    "TakenNotice",
    "TalkRequest",
    "Unscored",
    "UploadChunk",
    "post_time",
]
