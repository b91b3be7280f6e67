from collections import Counter

import numpy as np
import pytest
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import accuracy_score, cohen_kappa_score, f1_score

from annotation.quality.coefficients import accuracy, alpha, as_table, estimate, f_score, kappa


def table_of(first, second):
    return as_table(Counter(zip(first, second, strict=True)))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("answers", [[False, True], ["low", "intermediate", "high"]])
def test_coefficients_equal_those_of_scikit_learn_and_nltk(seed, answers):
    random = np.random.default_rng(seed)
    first = random.choice(answers, 60)
    second = np.where(random.random(60) < seed / 6, first, random.choice(answers, 60)).tolist()
    table = table_of(first.tolist(), second)
    triples = [
        (who, *item) for who, given in enumerate([first.tolist(), second]) for item in enumerate(given)
    ]
    assert accuracy(table) == pytest.approx(accuracy_score(first, second))
    assert kappa(table) == pytest.approx(cohen_kappa_score(first, second))
    assert alpha(table) == pytest.approx(AnnotationTask(triples).alpha())
    if len(answers) == 2:
        assert f_score(table) == pytest.approx(f1_score(first, second))


def test_nothing_is_claimed_where_nobody_ever_said_yes():
    table = table_of([False] * 20, [False] * 20)
    assert [estimate(coefficient, table) for coefficient in (f_score, kappa, alpha)] == [None] * 3
    assert estimate(accuracy, as_table({})) is None


@pytest.mark.parametrize("answers", [["own"] * 10, [True, False] * 5])
def test_ten_posts_without_a_difference_leave_the_interval_open(answers):
    found = estimate(accuracy, table_of(answers, answers))
    assert (found.value, found.high) == (1, 1)
    assert 0.6 < found.low < 0.85


@pytest.mark.parametrize("pairs", [1, 4])
def test_the_interval_holds_the_true_kappa_about_nineteen_times_in_twenty(pairs):
    chances = np.array([[0.8, 0.04], [0.06, 0.1]])
    samples = (
        np.random.default_rng(1).multinomial(100, chances.ravel(), (300, pairs)).reshape(300, pairs, 2, 2)
    )
    found = [estimate(kappa, *tables) for tables in samples]
    assert 0.92 <= np.mean([one.low <= kappa(chances) <= one.high for one in found]) <= 0.98
