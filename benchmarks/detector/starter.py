"""What the starter model flags as severe in real everyday text and in the probe, beside the keywords."""

from pathlib import Path

import numpy as np

from benchmarks.detector import data
from classifier.detector import Detector
from classifier.keyword import keyword_scores
from classifier.tasks import TASKS

PROBE = Path(__file__).with_name("probe.csv")
SEVERE = TASKS.index("severe")


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--recall", type=float, default=0.9, help="out of fold, on the starter's posts")
    arguments.add_argument("--languages", nargs="+", default=["nl", "en"])
    arguments.add_argument("--joined", type=int, help="the most joined posts to read of a set")
    options = arguments.parse_args()
    encoder = data.RememberingEncoder.load(options.cache, threads=options.threads)
    corpus = data.starter(encoder)

    def flags(detector: Detector, texts: list[str]) -> dict[str, np.ndarray]:
        return {
            stage: detector.predict_proba(texts, readings)[:, SEVERE]
            >= detector.threshold_at(stage, "severe", options.recall)
            for stage, readings in (("deep", encoder.read(texts)), ("fast", None))
        } | {"keywords": keyword_scores(texts, detector.language) > 0}

    for language in options.languages:
        detector = Detector(language).fit(corpus)
        everyday = {f"reference-{language}": data.column(options.data / f"reference-{language}.csv")}
        if language == "nl":
            everyday["chat"] = data.chat(options.data / "normalization-nl.norm")
            for stage, scores in detector.out_of_fold_.items():
                flagged = scores[:, SEVERE] >= detector.threshold_at(stage, "severe", options.recall)
                report(f"out of fold, {stage}", corpus.labels[:, SEVERE] == 1, flagged)
            texts, truth = data.labelled(PROBE, "severe")
            for stage, flagged in flags(detector, texts).items():
                report(f"probe, {stage}", truth == 1, flagged)
        for name, lines in everyday.items():
            for form, texts in (("as it is", lines), ("joined", data.joined(lines)[: options.joined])):
                shares = (f"{by} {f.sum()} ({f.mean():.2%})" for by, f in flags(detector, texts).items())
                print(f"{name}, {form}, {len(texts)} posts:", ", ".join(shares), flush=True)


def report(name: str, severe: np.ndarray, flagged: np.ndarray) -> None:
    f1 = 2 * np.sum(severe & flagged) / (severe.sum() + flagged.sum())
    print(f"{name}: recall {flagged[severe].mean():.3f}, precision {severe[flagged].mean():.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    main()
