import numpy as np
import pytest
from sklearn.metrics import f1_score

from classifier.evaluation import cross_validate
from classifier.examples import TooFewExamples
from classifier.folds import assign_folds, twin_groups
from classifier.metrics import average_precision


def test_twins_differ_only_in_case_spacing_and_punctuation():
    assert twin_groups(["Ik ben moe.", "ik  ben MOE", "ik ben blij", "😭", "😀"]).tolist() == [0, 0, 1, 2, 3]


def test_folds_keep_groups_whole_and_spread_rare_positives():
    groups = np.arange(200) // 2
    truth = (groups < 5).astype(int)
    folds = assign_folds(truth, groups, 5)
    assert np.array_equal(folds[::2], folds[1::2])
    assert np.bincount(folds, truth).tolist() == [2] * 5


def test_the_default_recipe_beats_the_keyword(unseen):
    truth, shares = unseen.labels[:, 1], []
    default = cross_validate(
        unseen.texts, truth, language="nl", readings=unseen.readings, progress=shares.append
    )
    keyword = cross_validate(unseen.texts, truth, language="nl", recipe="keyword")
    assert f1_score(truth, default.predicted) > f1_score(truth, keyword.predicted) + 0.25
    assert shares == sorted(shares) and shares[-1] == 1


def test_random_labels_cannot_be_learned_even_with_twins(unseen):
    truth = np.tile(np.random.default_rng(0).integers(2, size=80), 2)
    texts = unseen.texts[:80] + [text.upper() for text in unseen.texts[:80]]
    assert average_precision(truth, cross_validate(texts, truth, language="nl").scores) < 0.75


def test_a_column_of_one_class_is_refused(unseen):
    with pytest.raises(TooFewExamples):
        cross_validate(unseen.texts[:30], [0] * 30, language="nl")
