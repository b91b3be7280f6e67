"""What normalizing does to the number of features and to finding severe posts, on the Dutch starter posts."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from sklearn.metrics import average_precision_score
from wordfreq import zipf_frequency

from benchmarks.detector.data import RememberingEncoder, set_up_django
from benchmarks.normalizer import data
from classifier import ngrams
from classifier.cache import CACHE
from classifier.detector import Detector
from classifier.examples import Examples
from classifier.folds import twin_groups
from classifier.normalizer.pipeline import Normalizer
from classifier.tasks import TASKS, UNKNOWN
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.settings import Settings
from classifier.thesis.training import Task, plain_choice

SEVERE = TASKS.index("severe")
NOISY = 0.1  # of a post's words are changed
FALSE_ALARMS = 0.05
RESAMPLES = 300


def dutch_starter() -> Examples:
    set_up_django()
    from learning.examples import as_examples
    from learning.starter import starter_posts

    return as_examples([post for post in starter_posts() if is_dutch(post.text)])


def is_dutch(text: str) -> bool:
    return sum(zipf_frequency(word, "nl") - zipf_frequency(word, "en") for word in text.split()) > 0


def report(name: str, truth: np.ndarray, scores: Sequence[np.ndarray], parts: dict[str, np.ndarray]) -> None:
    """Each figure as written and normalized, with a paired bootstrap interval for the difference."""

    def figures(rows: np.ndarray, part: np.ndarray) -> np.ndarray:
        positive, inside = truth[rows] == 1, part[rows]
        return np.array(
            [
                (
                    np.mean(
                        one[rows][positive & inside] > np.quantile(one[rows][~positive], 1 - FALSE_ALARMS)
                    ),
                    average_precision_score(positive[inside], one[rows][inside]),
                )
                for one in scores
            ]
        )

    known = np.flatnonzero(truth != UNKNOWN)
    samples = np.random.default_rng(0).choice(known, (RESAMPLES, len(known)))
    for label, part in parts.items():
        low, high = np.quantile(
            [np.diff(figures(rows, part), axis=0)[0] for rows in samples], [0.025, 0.975], axis=0
        )
        for at, (measure, (old, new)) in enumerate(
            zip(("recall", "AP"), figures(known, part).T, strict=True)
        ):
            print(f"{name}, {label}, {measure}: {old:.3f} to {new:.3f} ({low[at]:+.3f} to {high[at]:+.3f})")


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("recipe", choices=["default", "thesis"])
    arguments.add_argument("--cache", type=Path, default=CACHE, help="for the encoder's vectors")
    options = arguments.parse_args()
    normalizer, posts = Normalizer.load(CACHE), dutch_starter()
    truth, groups = posts.labels[:, SEVERE], twin_groups(posts.texts)
    posts = replace(posts, groups=groups)
    noisy = np.array([len(normalizer.edits(text)) >= NOISY * len(text.split()) for text in posts.texts])
    print(
        f"{len(truth)} posts, {np.sum(truth == 1)} severe;",
        f"noisy: {noisy.sum()}, {np.sum(noisy & (truth == 1))} severe",
    )

    parts = {"noisy": noisy, "other": ~noisy}
    if options.recipe == "default":
        encoder = RememberingEncoder.load(options.cache, threads=1)
        with patch("classifier.ngrams.looked_up", list):
            as_written = Detector().fit(replace(posts, readings=encoder.read(posts.texts)))
        ngrams._vocabulary.cache_clear()
        readings = encoder.with_normalizer(normalizer).read(posts.texts)
        normalized = Detector().fit(replace(posts, readings=readings))
        for stage in ("fast", "deep"):
            report(
                stage, truth, [one.out_of_fold_[stage][:, SEVERE] for one in (as_written, normalized)], parts
            )
    else:
        chat = [" ".join(written for written, _ in message) for message in data.messages(options.data)]
        settings, scores = Settings(search="none"), []
        for normalize in (None, normalizer.normalize_all):
            corpus = Corpus.of(posts.texts, "nl", normalize=normalize)
            counts = [
                len(np.unique(one.ngrams.matrix.indices))
                for one in (corpus, Corpus.of(chat, "nl", normalize=normalize))
            ]
            print("n-gram features in the starter posts and in real chat:", counts)
            task = Task(corpus, truth, groups, posts.labels[:, 0], settings)
            scores.append(task.out_of_fold(np.arange(len(truth)), plain_choice(settings)))
        report("thesis", truth, scores, parts)


if __name__ == "__main__":
    main()
