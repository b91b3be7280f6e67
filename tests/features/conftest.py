import numpy as np
import pytest

from annotation.scheme import SCHEME


@pytest.fixture(scope="session")
def posts(demo_rows):
    """The demo's texts, and which of them are relevant."""
    relevant = [bool(SCHEME.labels(row["answers"])["relevant"]) for row in demo_rows]
    return [row["text"] for row in demo_rows], np.array(relevant)
