import numpy as np
import pytest

from classifier import storage
from classifier.batches import varied_batch
from classifier.examples import Examples, TooFewExamples
from classifier.passages import Passages
from classifier.simulation import learning_curve, simulate
from classifier.strategies import STRATEGIES, choose
from classifier.topics import topic_vectors


@pytest.fixture(scope="module")
def loaded(detector):
    return storage.loads(storage.dumps(detector))


@pytest.fixture(scope="module")
def skewed(corpus):
    """Texts, truth and readings, with one positive in ten."""
    high = corpus.labels[:, 2]
    posts = np.concatenate([np.flatnonzero(high)[:20], np.flatnonzero(corpus.labels[:, 0] == 0)[:180]])
    return [corpus.texts[i] for i in posts], high[posts], [corpus.readings[i] for i in posts]


def chosen_scores(strategy, detector, pool):
    chosen = choose(strategy, detector, pool.texts, pool.readings, 20)
    assert len(set(chosen)) == 20
    # The task's own probability, before `high` raises it.
    return detector.ensembles_["severe"].predict_proba(detector.passages(pool.texts, pool.readings))[chosen]


def test_uncertain_asks_near_one_half(loaded, unseen):
    assert np.abs(chosen_scores("uncertain", loaded, unseen) - 0.5).max() < 0.25


def test_likely_asks_the_most_worrying(loaded, unseen):
    assert chosen_scores("likely", loaded, unseen).min() > 0.75


def test_the_committee_asks_where_the_stages_disagree(loaded, unseen):
    gaps = np.abs(loaded.predict_proba(unseen.texts) - loaded.predict_proba(unseen.texts, unseen.readings))[
        :, 1
    ]
    assert gaps[choose("committee", loaded, unseen.texts, unseen.readings, 20)].mean() > 1.5 * gaps.mean()


def test_random_follows_its_seed(loaded, unseen):
    first, again, other = (choose("random", loaded, unseen.texts, None, 10, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_resembling_finds_posts_like_the_implicit_positives(loaded, unseen, encoder):
    known = ["Ik heb mijn gitaar en mijn boeken weggegeven.", "Al mijn platen en boeken geef ik weg."]
    texts = [*unseen.texts, "Vandaag mijn boeken en mijn piano weggegeven."]
    positives = Examples(known, np.ones((2, 3), np.int8), readings=encoder.read(known))
    readings = unseen.readings + encoder.read(texts[-1:])
    assert len(texts) - 1 in choose("resembling", loaded, texts, readings, 2, implicit_positives=positives)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_batch_holds_one_of_many_near_duplicates(loaded, strategy):
    copies = [f"Ik weet het allemaal niet meer, het is mij veel te veel geworden {n}" for n in range(90)]
    chosen = choose(strategy, loaded, [*copies, "Lekker weertje vandaag."], None, 10)
    assert sorted(index < 90 for index in chosen) == [False, True]


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("texts", [[], ["😭"], ["", "a"]])
def test_a_tiny_pool_is_asked_whole(loaded, strategy, texts):
    assert sorted(choose(strategy, loaded, texts, None, 5)) == list(range(len(texts)))


def test_a_batch_prefers_a_new_topic_to_the_next_in_rank():
    texts = [
        "trein spoor vertraging",
        "vertraging op het spoor, geen trein",
        "soep met prei",
        "prei in de soep",
    ]
    assert varied_batch(np.arange(4), 2, topic_vectors(texts, "nl"), Passages.of(texts, "nl")) == [0, 2]


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_simulation_runs_from_one_of_each_class_to_the_last_positive(skewed, strategy):
    texts, truth = skewed[0][14:50], skewed[1][14:50]
    order = simulate(texts, truth, language="nl", strategy=strategy)
    assert len(set(order)) == len(order)
    assert truth[order[:2]].tolist() == [1, 0]
    assert truth[order].sum() == truth.sum()
    assert truth[order[-1]] == 1


def test_likely_finds_positives_in_far_fewer_reads_than_chance(skewed):
    texts, truth, readings = skewed
    order = simulate(texts, truth, language="nl", strategy="likely", readings=readings)
    assert truth[order[:70]].sum() >= 16


def test_the_learning_curve_rises(skewed):
    texts, truth, readings = skewed
    curve = learning_curve(texts, truth, language="nl", strategy="uncertain", readings=readings)
    assert (curve[0]["labels"], curve[-1]["labels"]) == (2, 133)
    assert curve[-1]["average_precision"] > curve[0]["average_precision"]


def test_a_simulation_needs_both_classes():
    with pytest.raises(TooFewExamples):
        simulate(["een", "twee"], [0, 0], language="nl", strategy="likely")
