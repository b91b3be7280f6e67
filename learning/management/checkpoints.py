"""A search's state in a file, which holds no text."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from django.core.management import CommandError
from django.utils.translation import gettext as _

from classifier.thesis.posts import Posts
from classifier.thesis.search import Search
from classifier.thesis.settings import Settings


class Checkpoint:
    """Without a path, it keeps nothing."""

    def __init__(self, path: Path | None, posts: Posts, settings: Settings) -> None:
        labels = [None if column is None else column.tolist() for column in (posts.truth, posts.relevant)]
        self.path = path
        self.subject = hashlib.sha256(
            json.dumps([asdict(settings), posts.texts, labels]).encode()
        ).hexdigest()

    def load(self) -> Search | None:
        if self.path is None:
            return None
        if not self.path.exists():
            self._draft(self.path).touch()  # so that a wrong path costs no wait
            self._draft(self.path).unlink()
            return None
        try:
            state = json.loads(self.path.read_bytes())
            if state["subject"] == self.subject:
                return Search.from_json(state["search"])
        except (LookupError, TypeError, ValueError):
            raise CommandError(_("%s is not a checkpoint.") % self.path) from None
        raise CommandError(_("%s is the checkpoint of a search on other posts or settings.") % self.path)

    def save(self, search: Search) -> None:
        if self.path:
            self._draft(self.path).write_text(
                json.dumps({"subject": self.subject, "search": search.to_json()})
            )
            self._draft(self.path).replace(self.path)

    def _draft(self, path: Path) -> Path:
        return path.with_name(f".{path.name}.draft")
