from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.svm import SVC

from benchmarks.timbl import Timbl
from classifier.metrics import f_beta
from classifier.thesis import smo
from classifier.thesis.memory import TIE, MemoryLearner
from classifier.thesis.space import MEMORY
from classifier.thesis.svm import SvmLearner
from classifier.thesis.vectors import Split, Vectors


def made_up(posts, flags, reals=0, rare=0, share=0.5, seed=0):
    """Frequent and rare flags and real values, each of which tells a little about the class."""
    random = np.random.default_rng(seed)
    truth = random.permutation(np.arange(posts) < share * posts).astype(int)
    lean = truth[:, None]
    columns = [
        random.random((posts, flags)) < 0.4 * random.random(flags) + 0.15 * lean,
        random.random((posts, reals)) * (0.8 + 0.2 * lean),
        (random.random((posts, rare)) < 0.01 + 0.02 * lean) * random.choice([1, 0.5], rare),
    ]
    return csr_array(np.hstack(columns, dtype=np.float32)[:, random.permutation(flags + reals + rare)]), truth


@pytest.mark.parametrize(("distance", "vote"), list(product(MEMORY["distance"], MEMORY["vote"])))
@pytest.mark.parametrize("columns", [(6, 0, 0), (8, 2, 3)], ids=["many ties", "mixed"])
def test_the_memory_based_learner_predicts_as_timbl_does(tmp_path, distance, vote, columns):
    matrix, truth = made_up(50, *columns)
    train, test = matrix[:30], matrix[30:]
    timbl = Timbl(tmp_path, train, truth[:30], test)
    for weighting, k in product(MEMORY["weighting"], MEMORY["k"] if columns[1] == 0 else [3]):
        learner = MemoryLearner(distance, weighting, k, vote)
        margins = learner.fit(train, truth[:30]).margins(test)
        # After one tie, timbl forgets the inverse linear weights for the rest of its file.
        restarts = np.flatnonzero(np.abs(margins) < 2 * TIE) + 1 if vote == "inverse-linear" else ()
        assert (margins > 0).tolist() == timbl.predict(learner, restarts).tolist(), learner


@pytest.mark.parametrize("vote", MEMORY["vote"])
def test_identical_posts_outrank_those_that_differ_in_a_useless_feature(tmp_path, vote):
    # The second feature tells nothing: both of its values have the same mix of classes.
    cells = {(1, 1): [0], (1, 0): [1, 1], (0, 1): [1, 0], (0, 0): [0, 0, 0, 0], (0, 0.5): [0, 1, 0]}
    matrix = csr_array(np.array([post for post in cells for _ in cells[post]], np.float32))
    truth, learner = np.concatenate([*cells.values()]), MemoryLearner("overlap", "gain", 1, vote)
    memory = learner.fit(matrix, truth)
    predicted = Timbl(tmp_path, matrix, truth, matrix).predict(learner, restarts=range(len(truth)))
    assert memory.weights[1] == 0 and (memory.margins(matrix) > 0).tolist() == predicted.tolist()


@pytest.mark.parametrize(
    ("kernel", "cost", "gamma", "degree"),
    [
        ("linear", 1, 1, 1),
        ("linear", 2**-6, 1, 1),
        ("polynomial", 4, 2**-4, 2),
        ("polynomial", 4096, 16, 5),
        ("sigmoid", 64, 2**-8, 1),
        ("sigmoid", 4, 2**-2, 1),
    ],
)
def test_the_svm_has_the_margins_of_libsvm(kernel, cost, gamma, degree):
    matrix, truth = made_up(400, 70, 10, 200, share=0.3)
    repeated = 0 if kernel == "sigmoid" else 20  # repeats are merged, which takes another path
    train, test = np.r_[0:300, 0:repeated], np.arange(300, 400)
    peer = SVC(kernel=kernel.replace("nomial", ""), C=cost, gamma=gamma, degree=degree)
    expected = peer.fit(matrix[train].toarray(), truth[train]).decision_function(matrix[test].toarray())
    learner = SvmLearner(kernel, cost, gamma, degree)
    (validated,) = learner.cross_validate([Split(Vectors.of(matrix), train, test)], truth, exact=True)
    fitted = learner.fit(matrix[train], truth[train]).margins(matrix[test])
    np.testing.assert_allclose([validated, fitted], [expected, expected], atol=0.01, rtol=0.01)


def test_a_full_kernel_cache_changes_nothing(monkeypatch):
    matrix, truth = made_up(200, 40, 5)
    roomy = SvmLearner("linear", 0.1).fit(matrix, truth).margins(matrix)
    monkeypatch.setattr(smo, "_CACHE_BYTES", 0)
    np.testing.assert_allclose(SvmLearner("linear", 0.1).fit(matrix, truth).margins(matrix), roomy, atol=0.01)


def test_leaving_out_easy_posts_hardly_moves_the_fitness():
    matrix, truth = made_up(4000, 150, 5, share=0.05)
    folds, vectors = np.arange(4000) // 1000, Vectors.of(matrix)
    splits = [Split(vectors, np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in range(4)]
    quick, exact = (
        np.concatenate([*SvmLearner("linear", 2**-4).cross_validate(splits, truth, exact)])
        for exact in (0, 1)
    )
    assert 0.5 < f_beta(truth, exact > 0, 1) == pytest.approx(f_beta(truth, quick > 0, 1), abs=0.01)
    assert not np.array_equal(quick, exact)


def test_vectors_give_back_the_chosen_columns_and_their_products():
    matrix, _ = made_up(600, 300, 7, 50)
    chosen, posts = np.random.default_rng(0).random(357) < 0.9, np.arange(20, 600)
    vectors, expected = Vectors.of(matrix).keep(chosen), matrix.toarray()[:, chosen]
    np.testing.assert_array_equal(vectors.matrix().toarray(), expected)
    products, rows = vectors.products(posts), np.empty((2, 580), np.float32)
    products.fill(np.array([0, 579]), rows)
    np.testing.assert_allclose(rows, expected[[20, 599]] @ expected[posts].T, rtol=1e-5)
    np.testing.assert_allclose(products.diagonal(), (expected[posts] ** 2).sum(axis=1), rtol=1e-5)
