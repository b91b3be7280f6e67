"""Runs a peer in a Python that has it installed. The arguments and the answer travel as JSON."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


def call(python: Path, peer: str, **arguments: Any) -> Any:
    # -P keeps this folder's modules from hiding the peer's own.
    command = [str(python), "-P", __file__, peer]
    return json.loads(subprocess.check_output(command, input=json.dumps(arguments).encode()))


def asreview(texts: list[str], truth: list[int], starts: list[list[int]], wanted: int) -> list[int]:
    """From each pair of known posts, how many are read until `wanted` positives are found."""
    import pandas as pd
    from asreview import ActiveLearningCycle, Simulate
    from asreview.models.models import get_ai_config

    class Enough:
        def stop(self, results: pd.DataFrame, labels: list[int]) -> bool:
            return results["label"].sum() >= wanted

    cycle = ActiveLearningCycle.from_meta(get_ai_config("elas_u4")["value"])
    features = cycle.transform(pd.DataFrame({"title": "", "abstract": texts}))
    reads = []
    for start in starts:
        simulation = Simulate(features, truth, cycle, Enough(), skip_transform=True, print_progress=False)
        simulation.label(start)
        simulation.review()
        reads.append(len(simulation._results))
    return reads


def sentence_transformers(model: str, workloads: dict[str, list[str]]) -> dict[str, float]:
    """The seconds that each workload takes."""
    from sentence_transformers import SentenceTransformer

    encoder = SentenceTransformer(model, device="cpu")
    encoder.max_seq_length = 512  # by default it stops reading after 128 tokens
    encoder.encode(["Warming up."] * 32)
    seconds = {}
    for name, texts in workloads.items():
        start = time.perf_counter()
        encoder.encode(texts)
        seconds[name] = time.perf_counter() - start
    return seconds


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.load(sys.stdin))))
