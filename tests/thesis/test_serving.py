import numpy as np
import pytest

from classifier import storage
from classifier.examples import Examples
from classifier.metrics import average_precision
from classifier.strategies import choose
from classifier.thesis.default_problem import tuning_of
from classifier.thesis.problems import build_problem
from classifier.thesis.settings import Settings
from classifier.thesis.training import plain_choice
from classifier.thesis.winners import winner_detector
from classifier.tuning import UNTUNED

POLYNOMIAL = {"kernel": "polynomial", "C": 16.0, "gamma": 2**-8, "degree": 2}
COSINE = {"distance": "cosine", "weighting": "gain", "k": 9, "vote": "inverse-distance"}
WINNERS = {
    "cascade": (Settings(cascade="gold"), POLYNOMIAL),
    "memory": (Settings(learner="memory", resampling="over"), COSINE),
}


@pytest.fixture(scope="module", params=WINNERS)
def detector(request, posts, labels):
    settings, hyperparameters = WINNERS[request.param]
    winner = plain_choice(settings) | {"hyperparameters": hyperparameters}
    return winner_detector(settings, winner).fit(Examples(posts.texts[::2], labels[::2]))


def test_a_winner_scores_new_posts_for_every_task(detector, posts, labels):
    scores = detector.predict_proba(posts.texts[1::2])
    assert (scores[:, :-1] >= scores[:, 1:]).all()
    assert average_precision(labels[1::2, 1], scores[:, 1]) > 1.5 * labels[1::2, 1].mean()


def test_its_thresholds_reach_their_recall_out_of_fold(detector, labels):
    found = detector.out_of_fold_["fast"][:, 1] >= detector.threshold_at("fast", "severe", 0.9)
    assert found[labels[::2, 1] == 1].mean() >= 0.9 and not found.all() and not detector.is_deep


def test_a_stored_winner_scores_explains_and_orders_the_queue_alike(detector, posts):
    loaded, texts = storage.loads(storage.dumps(detector)), [*posts.texts[1:20:2], "", "😢"]
    assert type(loaded) is type(detector)
    np.testing.assert_array_equal(loaded.predict_proba(texts), detector.predict_proba(texts))
    text = "Vandaag was er voetbal op de televisie. Ik wil dood en denk aan zelfmoord, ik kan niet meer."
    assert text[slice(*loaded.explain(text, "severe").sentences[0])].startswith("Ik wil dood")
    assert len(choose("uncertain", loaded, texts, None, 3)) == 3


def test_the_default_recipe_is_tuned_and_its_winner_keeps_the_tuning(posts, labels):
    settings = Settings(recipe="default")
    problem = build_problem(posts, settings)
    plain = tuning_of(problem.space.choice(problem.space.plain))
    assert (set(plain.wording), plain.options) == (set(UNTUNED.wording), UNTUNED.options)
    other = "1" * len(problem.space.plain)
    report = problem.report(other)
    assert report["cross_validation"]["f1"]["value"] != problem.score(problem.space.plain) > 0.4

    examples, texts = Examples(posts.texts[::2], labels[::2]), posts.texts[1::9]
    tuned = winner_detector(settings, report["winner"]).fit(examples)
    loaded = storage.loads(storage.dumps(tuned))
    assert "W3" in loaded.tuning.wording and loaded.tuning.options["wording"]["cost"] == 1 / 8
    np.testing.assert_array_equal(loaded.predict_proba(texts), tuned.predict_proba(texts))
