"""What a centre can add to the features. Whatever it leaves empty has a stand-in."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass


@dataclass(frozen=True, repr=False)
class Resources:
    """It has no repr of its own, so that no traceback or log shows the texts."""

    background: Sequence[str] = ()  # texts about suicide; with the transcripts, the background corpus
    transcripts: Sequence[str] = ()  # crisis chats
    terms: Sequence[str] = ()
    lexicon: Sequence[tuple[str, float]] = ()  # words and their polarity, from -1 to 1

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(astuple(self)).encode()).hexdigest()
