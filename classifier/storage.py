"""A fitted detector as data: a checksum, then a zip of NumPy arrays and one JSON description."""

import hashlib
import io
import json
from dataclasses import fields, is_dataclass
from typing import Any
from zipfile import BadZipFile

import numpy as np
from scipy.sparse import csr_array

from classifier.detector import Detector
from classifier.ensemble import Ensemble
from classifier.learners import MeaningLearner, NgramLearner
from classifier.tuning import Tuning

FORMAT = 6  # raise it when the features, concepts.toml and pairs.txt included, or the stored fields change

_CHECKSUM_BYTES = hashlib.sha256().digest_size
_PARTS = {part.__name__: part for part in (Ensemble, MeaningLearner, NgramLearner, Tuning)}


class CorruptModel(ValueError):
    """The bytes are damaged, or of a format that this version cannot read."""


def dumps(detector: Detector) -> bytes:
    """Everything that scoring needs; the out-of-fold predictions are not kept."""
    arrays: dict[str, Any] = {}

    def describe(value: Any) -> dict[str, Any]:
        if is_dataclass(value):
            state = {field.name: getattr(value, field.name) for field in fields(value)}
            return {"part": type(value).__name__, "fields": state}
        if isinstance(value, csr_array):
            return {"sparse": [value.data, value.indices, value.indptr], "shape": value.shape}
        name = str(len(arrays))
        arrays[name] = value
        return {"array": name}

    state = {name: getattr(detector, name) for name in detector.STORED}
    description = np.frombuffer(json.dumps(state, default=describe).encode(), np.uint8)
    archive = io.BytesIO()
    np.savez_compressed(
        archive,
        allow_pickle=False,
        format=FORMAT,
        kind=type(detector).__name__,
        description=description,
        **arrays,
    )
    return hashlib.sha256(archive.getvalue()).digest() + archive.getvalue()


def loads(data: bytes) -> Detector:
    checksum, archive = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(archive).digest() != checksum:
        raise CorruptModel("The model's checksum is wrong.")
    try:
        arrays = np.load(io.BytesIO(archive), allow_pickle=False)
        version = int(arrays["format"])
        if version == FORMAT:
            return _detector(arrays)
    except (BadZipFile, EOFError, LookupError, TypeError, ValueError) as error:
        raise CorruptModel("The model cannot be read.") from error
    raise CorruptModel(f"The model has format {version}, and this version reads format {FORMAT}.")


def _detector(arrays: Any) -> Detector:
    kind: type[Detector] = Detector
    parts: dict[str, Any] = dict(_PARTS)
    if arrays["kind"] != Detector.__name__:
        from classifier.thesis.detector import PARTS, ThesisDetector  # slow to import, and seldom needed

        kind = ThesisDetector
        parts |= {part.__name__: part for part in PARTS}

    def restore(value: dict[str, Any]) -> Any:
        if "part" in value:
            return parts[value["part"]](**value["fields"])
        if "sparse" in value:
            return csr_array(tuple(value["sparse"]), tuple(value["shape"]))
        return arrays[value["array"]] if "array" in value else value

    state = json.loads(arrays["description"].tobytes(), object_hook=restore)
    detector = kind.__new__(kind)
    vars(detector).update({name: state[name] for name in kind.STORED})
    return detector
