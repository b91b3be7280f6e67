import json
from pathlib import Path

import numpy as np
import pytest
from django.conf import settings

from classifier.detector import Detector
from classifier.encoder import Encoder
from classifier.examples import Examples

STARTER = Path(__file__).parents[2] / "fixtures/starter"


def _examples(rows, encoder):
    texts = [row["text"] for row in rows]
    severities = [set(row["answers"].get("severity", ())) for row in rows]
    labels = [
        [
            row["answers"]["relevance"] == ["strict"],
            bool(severity & {"intermediate", "high"}),
            "high" in severity,
        ]
        for row, severity in zip(rows, severities, strict=True)
    ]
    spans = [
        [(s["start"], s["end"]) for s in row.get("spans", ()) if s["kind"] == "suicidal"] for row in rows
    ]
    return Examples(texts, np.array(labels, np.int8), readings=encoder.read(texts), spans=spans)


@pytest.fixture(scope="session")
def rows():
    paths = sorted(STARTER.glob("nl-*.jsonl"))
    return [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]


@pytest.fixture(scope="session")
def encoder():
    return Encoder.load(settings.CACHE)


@pytest.fixture(scope="session")
def corpus(rows, encoder):
    return _examples(rows[::3], encoder)


@pytest.fixture(scope="session")
def unseen(rows, encoder):
    return _examples(rows[1::12], encoder)


@pytest.fixture(scope="session")
def detector(corpus):
    return Detector().fit(corpus)
