"""What the starter model flags as severe in real everyday text and in the probe, beside the keywords."""

from argparse import Namespace
from pathlib import Path

import numpy as np

from benchmarks.detector import data
from classifier.detector import Detector
from classifier.encoder import Encoder
from classifier.keyword import keyword_scores
from classifier.tasks import TASKS

PROBE = Path(__file__).with_name("probe.csv")
SEVERE = TASKS.index("severe")


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--recalls", type=float, nargs="+", default=[0.9, 0.92], help="out of fold")
    arguments.add_argument("--languages", nargs="+", default=["nl", "en"])
    arguments.add_argument("--joined", type=int, help="the most joined posts to read of a set")
    options = arguments.parse_args()
    remembering = data.RememberingEncoder.load(options.cache, threads=options.threads)
    for language in options.languages:
        measure(data.as_served(remembering, language), language, options)


def measure(encoder: Encoder, language: str, options: Namespace) -> None:
    corpus = data.starter(encoder)
    detector = Detector(language).fit(corpus)

    def over_thresholds(scores: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
        return {
            f"{stage} at {recall}": own[:, SEVERE] >= detector.threshold_at(stage, "severe", recall)
            for stage, own in scores.items()
            for recall in options.recalls
        }

    def flags(texts: list[str]) -> dict[str, np.ndarray]:
        scores = {
            "deep": detector.predict_proba(texts, encoder.read(texts)),
            "fast": detector.predict_proba(texts),
        }
        return over_thresholds(scores) | {"keywords": keyword_scores(texts, language) > 0}

    everyday = {f"reference-{language}": data.column(options.data / f"reference-{language}.csv")}
    if language == "nl":
        everyday["chat"] = data.chat(options.data / "normalization-nl.norm")
        for stage, flagged in over_thresholds(detector.out_of_fold_).items():
            report(f"out of fold, {stage}", corpus.labels[:, SEVERE] == 1, flagged)
        texts, truth = data.labelled(PROBE, "severe")
        for stage, flagged in flags(texts).items():
            report(f"probe, {stage}", truth == 1, flagged)
    for name, lines in everyday.items():
        for form, texts in (("as it is", lines), ("joined", data.joined(lines)[: options.joined])):
            shares = (f"{by}: {f.sum()} ({f.mean():.2%})" for by, f in flags(texts).items())
            print(f"{name}, {form}, {len(texts)} posts:", ", ".join(shares), flush=True)


def report(name: str, severe: np.ndarray, flagged: np.ndarray) -> None:
    f1 = 2 * np.sum(severe & flagged) / (severe.sum() + flagged.sum())
    print(f"{name}: recall {flagged[severe].mean():.3f}, precision {severe[flagged].mean():.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    main()
