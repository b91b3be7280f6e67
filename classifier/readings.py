"""The stored form of what the encoder made of a post: a vector for each sentence, a byte a dimension."""

import numpy as np

_HEADER = np.dtype("<u2")


def _layout(dimensions: int) -> np.dtype:
    return np.dtype([("scale", "<f4"), ("steps", "i1", dimensions)])


def pack(vectors: np.ndarray) -> bytes:
    rows = np.empty(len(vectors), _layout(vectors.shape[1]))
    rows["scale"] = np.abs(vectors).max(axis=1) / 127
    rows["steps"] = np.rint(vectors / rows["scale"][:, None])
    return np.array(vectors.shape[1], _HEADER).tobytes() + rows.tobytes()


def unpack(reading: bytes) -> np.ndarray:
    """Each sentence's summed token vectors, so that a sum of rows is the vector of a longer passage."""
    dimensions = int(np.frombuffer(reading, _HEADER, count=1)[0])
    rows = np.frombuffer(reading, _layout(dimensions), offset=_HEADER.itemsize)
    return rows["steps"] * rows["scale"][:, None]
