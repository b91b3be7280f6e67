from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import f1_score, fbeta_score
from sklearn.svm import SVC

from classifier.examples import TooFewExamples
from classifier.thesis.local import advance
from classifier.thesis.posts import HELD_OUT
from classifier.thesis.problems import Posts, build_problem
from classifier.thesis.search import Search
from classifier.thesis.settings import Settings
from classifier.thesis.training import Training, plain_choice


def test_nothing_is_learned_from_the_posts_that_test_it(problem):
    """Labels that a fold must not see are turned over, and its model stays the same."""
    task, rows, choice = problem.task, problem.seen[problem.folds != 0], plain_choice(problem.settings)
    unseen = ~np.isin(np.arange(len(task.truth)), rows)
    turned = replace(task, truth=task.truth ^ unseen, relevant=task.relevant ^ unseen)
    alone = turned.fit(rows, choice).margins(task.corpus, problem.seen[problem.folds == 0])
    in_search = problem.cross_validate(choice, exact=True)[problem.folds == 0]
    np.testing.assert_allclose(alone, in_search, atol=0.01)


def test_twins_stay_in_one_fold_or_are_held_out_together(posts):
    doubled = Posts([*posts.texts, *(text.upper() for text in posts.texts)], np.tile(posts.truth, 2))
    first, second = doubled.split(0).reshape(2, -1)
    assert (first == second).all() and np.mean(first == HELD_OUT) == pytest.approx(0.2, abs=0.01)


def test_the_winner_is_reported_as_libsvm_scores_it_on_the_held_out_posts(problem):
    matrix, truth, held_out = problem.vectors(problem.space.plain)
    dense = matrix.toarray()
    peer = SVC(kernel="precomputed").fit(dense[~held_out] @ dense[~held_out].T, truth[~held_out])
    predicted = peer.predict(dense[held_out] @ dense[~held_out].T)
    report = problem.report(problem.space.plain)
    assert 0 < report["held_out"]["f1"]["value"] == pytest.approx(f1_score(truth[held_out], predicted))
    assert report["feature_count"] == matrix.shape[1]


def test_fitness_is_f_beta_of_the_pooled_predictions(problem, monkeypatch):
    monkeypatch.setattr(problem, "settings", replace(problem.settings, beta=4))
    predicted = problem.cross_validate(problem.space.choice(problem.space.plain), exact=True) > 0
    expected = fbeta_score(problem.posts.truth[problem.seen], predicted, beta=4)
    assert 0 < problem.score(problem.space.plain) == pytest.approx(expected)


def test_a_candidate_without_features_has_no_fitness(problem):
    assert problem.score("1" * len(problem.space.plain)) == 0


def test_threads_do_not_change_the_outcome(problem):
    search = Search.start(problem.settings, problem.space)
    scored = list(advance(search, problem, 3))
    assert search.done and [search.scores[c] for c in scored[-3:]] == list(map(problem.score, scored[-3:]))


def test_each_cascade_lets_through_what_its_first_step_passes(problem):
    def training(cascade):
        return Training.of(replace(problem.task, settings=Settings(cascade=cascade)), problem.seen)

    gold, predicted, lenient = map(training, ("gold", "predicted", "high-recall"))
    new, relevant = problem.held_out, problem.posts.relevant
    assert relevant[gold.rows].all() and ((gold.ceilings(new) > 0) == relevant[new]).all()
    assert 0 < np.sum(predicted.ceilings(new) > 0) < np.sum(lenient.ceilings(new) > 0)
    margins = predicted.fit(plain_choice(problem.settings)).margins(problem.task.corpus, new)
    assert (margins[predicted.ceilings(new) < 0] < 0).all()


def test_copies_of_one_post_are_too_few_to_search(posts):
    with pytest.raises(TooFewExamples):
        build_problem(Posts(["ik wil dood"] * 20 + posts.texts[:20], np.repeat([1, 0], 20)), Settings())
