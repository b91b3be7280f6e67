"""A multilingual sentence encoder, in int8 on the CPU."""

import copy
import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np

from classifier.cache import ensure_built
from classifier.normalizer.edits import Edit, edited_part
from classifier.normalizer.pipeline import Normalizer
from classifier.readings import pack
from classifier.sentences import sentence_spans

DEFAULT_SOURCE = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

_READING_VERSION = 2  # raise it when sentences are cut, encoded or packed differently
_MOST_TOKENS = 256
_BATCH_TOKENS = 512
_POSTS_AT_ONCE = 512


class EncoderUnavailable(RuntimeError):
    """The encoder's weights could not be fetched or understood."""


class Encoder:
    normalizer: Normalizer | None = None

    def __init__(self, folder: Path, threads: int = 0) -> None:
        # The fast stage needs this module's names, but not the memory that these take.
        import ctranslate2
        from tokenizers import Tokenizer

        self.name = (folder / "name").read_text(encoding="utf-8") + f"-r{_READING_VERSION}"
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", intra_threads=threads or os.cpu_count() or 1
        )

    @classmethod
    def load(cls, cache: Path, source: str = DEFAULT_SOURCE, threads: int = 0) -> Self:
        """Loads a model from the hub or a folder; only the first call converts it into `cache`."""
        folder = cache / f"encoder-{_READING_VERSION}-{hashlib.sha256(source.encode()).hexdigest()[:12]}"
        try:
            return cls(ensure_built(folder, partial(_install, source)), threads)
        except Exception as error:  # the hub's client, safetensors and tokenizers each have their own
            raise EncoderUnavailable(f"The encoder {source} could not be loaded: {error}") from error

    def with_normalizer(self, normalizer: Normalizer | None) -> Self:
        """The same weights, reading posts in standard Dutch. Sentences are still cut in the original."""
        encoder = copy.copy(self)
        encoder.normalizer = normalizer
        return encoder

    def read(self, texts: Sequence[str], edits: Iterable[list[Edit]] | None = None) -> list[bytes]:
        """A reading of each post, whole, for `Detector`. A caller may have the normalizer's edits already."""
        if edits is None:
            edits = (self.normalizer.edits(text) if self.normalizer else [] for text in texts)
        posts = (
            [edited_part(text, own, *span).lower() for span in sentence_spans(text)]
            for text, own in zip(texts, edits, strict=True)
        )
        readings = []
        while batch := list(islice(posts, _POSTS_AT_ONCE)):
            readings += self._read(batch)
        return readings

    def _read(self, posts: list[list[str]]) -> list[bytes]:
        rows = {sentence: row for row, sentence in enumerate(dict.fromkeys(s for p in posts for s in p))}
        vectors = self._encode(list(rows))
        return [pack(vectors[[rows[sentence] for sentence in post]]) for post in posts]

    def _encode(self, sentences: list[str]) -> np.ndarray:
        # The tokenizer refuses the lone surrogates that a cut-off emoji leaves behind.
        sentences = [sentence.encode(errors="replace").decode() for sentence in sentences]
        encodings = self._tokenizer.encode_batch(
            sentences, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        )
        # A sentence rarely needs more than one part: some ligatures expand to whole phrases.
        parts = [
            (row, [self._opening, *encoding.ids[start : start + _MOST_TOKENS], self._closing])
            for row, encoding in enumerate(encodings)
            for start in range(0, len(encoding) or 1, _MOST_TOKENS)
        ]
        sums: dict[int, np.ndarray] = {}
        for batch in _batches(parts):
            states = np.asarray(self._model.forward_batch([ids for _, ids in batch]).last_hidden_state)
            for (row, ids), tokens in zip(batch, states, strict=True):
                sums[row] = sums.get(row, 0) + tokens[: len(ids)].sum(axis=0)
        return np.array([sums[row] for row in range(len(sentences))])


def _batches(parts: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Parts of like length go together, so that little is padding."""
    parts = sorted(parts, key=lambda part: -len(part[1]))
    start = 0
    while start < len(parts):
        end = start + _BATCH_TOKENS // len(parts[start][1])
        yield parts[start:end]
        start = end


def _install(source: str, folder: Path) -> None:
    from classifier.conversion import CHECKPOINT_FILES, convert

    checkpoint = Path(source) if Path(source).is_dir() else _download(source, CHECKPOINT_FILES)
    convert(checkpoint, folder)
    with (checkpoint / "model.safetensors").open("rb") as weights:
        digest = hashlib.file_digest(weights, "sha256").hexdigest()
    (folder / "name").write_text(f"int8-{digest[:12]}", encoding="utf-8")


def _download(name: str, files: Iterable[str]) -> Path:
    from huggingface_hub import constants, snapshot_download

    # The client reads its environment when imported, which another library may have done already.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    return Path(snapshot_download(name, allow_patterns=list(files), token=False))
