"""What a centre can add to the features. Whatever it leaves empty has a stand-in."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Self


@dataclass(frozen=True, repr=False)
class Resources:
    """It has no repr of its own, so that no traceback or log shows the texts."""

    background: Sequence[str] = ()  # texts about suicide; with the transcripts, the background corpus
    transcripts: Sequence[str] = ()  # crisis chats
    terms: Sequence[str] = ()
    lexicon: Sequence[tuple[str, float]] = ()  # words and their polarity, from -1 to 1

    def without(self, posts: Sequence[str]) -> Self:
        """A transcript that was imported and annotated may come to be a test post, so it is no background."""
        known = set(posts)
        return replace(
            self,
            background=[text for text in self.background if text not in known],
            transcripts=[text for text in self.transcripts if text not in known],
        )

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(astuple(self)).encode()).hexdigest()
