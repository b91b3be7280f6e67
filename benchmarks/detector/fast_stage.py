"""The fast stage's speed from raw text to probability, beside scikit-learn on the same n-grams."""

import gc
import multiprocessing
import time
from collections.abc import Callable
from functools import cache
from itertools import chain

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import Pipeline, make_pipeline

from benchmarks.detector import data
from classifier.detector import Detector
from classifier.layers import clean, lemma
from classifier.ngrams import GROUPS, LAYERS
from classifier.passages import NGRAM_VIEWS
from classifier.sentences import sentence_spans

PEER_POSTS = 1000


def peer(language: str) -> Pipeline:
    """It is spared all that it can be: it has one task and one learner, and caches by word as ours does."""
    groups = {name: GROUPS[name] for name in chain(*NGRAM_VIEWS.values())}
    layers = {group.layer for group in groups.values()}

    @cache
    def units(run: str) -> dict[str, list[int]]:
        words = clean(run)
        lemmas = [lemma(word, language) for word in words]
        return {layer: list(LAYERS[layer](run, words, lemmas)) for layer in layers}

    def ngrams(text: str) -> list[tuple]:
        runs = [units(run) for run in text.split()]
        lines = {layer: [unit for run in runs for unit in run[layer]] for layer in layers}
        return [
            (name, ngram)
            for name, (layer, length, reach) in groups.items()
            for step in range(1, reach + 1)
            for ngram in zip(*(lines[layer][place * step :] for place in range(length)), strict=False)
        ]

    return make_pipeline(CountVectorizer(analyzer=ngrams, binary=True), SGDClassifier("log_loss"))


def rate(score: Callable[[list[str]], object], posts: list[str], processes: int = 1) -> float:
    """Posts a second. Each run is forked, so that no run finds the words of another in a cache."""
    gc.freeze()  # or each child would copy the whole heap in its first collection
    fork = multiprocessing.get_context("fork")
    workers = [fork.Process(target=score, args=[posts[i::processes]]) for i in range(processes)]
    start = time.perf_counter()
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
        if worker.exitcode:
            raise RuntimeError("Scoring failed.")
    return len(posts) / (time.perf_counter() - start)


def measure(language: str, lines: list[str]) -> None:
    corpus = data.starter(None)
    detector = Detector(language).fit(corpus)
    pipeline = peer(language).fit(corpus.texts, corpus.labels[:, 1] == 1)
    detector.predict_proba(corpus.texts[:10])
    posts = data.joined(lines)

    def with_sentences(posts: list[str]) -> None:
        pipeline.predict_proba(posts + [post[a:b] for post in posts for a, b in sentence_spans(post)])

    def report(name: str, score: Callable[[list[str]], object], posts: list[str], processes: int = 1) -> None:
        speed = rate(score, posts, processes)
        print(
            f"{language}, {len(posts)} posts, {processes} process(es), {name}: {speed:.0f} posts/s",
            flush=True,
        )

    report("scikit-learn, posts and sentences", with_sentences, posts[:PEER_POSTS])
    report("scikit-learn, posts only", pipeline.predict_proba, posts[:PEER_POSTS])
    report("Vangnet, new words", detector.predict_proba, posts[:PEER_POSTS])
    report("Vangnet, new words", detector.predict_proba, posts, 2)
    # A worker that has run for a while knows most words.
    detector.predict_proba(posts[::2])
    report("Vangnet, after the other half", detector.predict_proba, posts[1::2], 2)


def main() -> None:
    arguments = data.parser(__doc__)
    # The Dutch set makes only 265 posts, too few to outweigh starting a process.
    arguments.add_argument("--languages", nargs="+", default=["en"])
    options = arguments.parse_args()
    for language in options.languages:
        measure(language, data.column(options.data / f"reference-{language}.csv"))


if __name__ == "__main__":
    main()
