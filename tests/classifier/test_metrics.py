import json

import numpy as np
import pytest
from sklearn import metrics as oracle

from classifier import metrics


def sample(seed, size=300):
    random = np.random.default_rng(seed)
    scores = random.random(size).round(2)
    return (random.random(size) < scores).astype(int), scores, random.integers(1, 9, size)


@pytest.mark.parametrize("seed", range(3))
def test_weighted_figures_equal_scikit_learns(seed):
    truth, scores, weights = sample(seed)
    figures, flagged = metrics.figures(truth, scores, 0.5, weights), scores >= 0.5
    expected = {
        "precision": oracle.precision_score(truth, flagged, sample_weight=weights),
        "recall": oracle.recall_score(truth, flagged, sample_weight=weights),
        "f1": oracle.f1_score(truth, flagged, sample_weight=weights),
        "f2": oracle.fbeta_score(truth, flagged, beta=2, sample_weight=weights),
        "average_precision": oracle.average_precision_score(truth, scores, sample_weight=weights),
    }
    for name, value in expected.items():
        assert figures[name]["low"] < figures[name]["value"] == pytest.approx(value)
        assert figures[name]["high"] > value


def test_ten_found_of_ten_leaves_recall_in_doubt():
    recall = metrics.figures([1] * 10 + [0] * 10, [0.9] * 10 + [0.1] * 10, 0.5)["recall"]
    assert recall["value"] == recall["high"] == 1
    assert 0.7 < recall["low"] < 0.85


def test_copies_in_one_group_do_not_narrow_the_interval():
    truth, scores, _ = sample(0, 60)

    def width(groups):
        recall = metrics.figures(np.tile(truth, 9), np.tile(scores, 9), 0.5, groups=groups)["recall"]
        return recall["high"] - recall["low"]

    assert width(np.tile(np.arange(60), 9)) > 2 * width(None)


@pytest.mark.parametrize(("truth", "scores"), [([], []), ([0, 0], [0.1, 0.2])])
def test_undefined_figures_are_null_in_json(truth, scores):
    figures = json.loads(json.dumps(metrics.figures(truth, scores, 0.5), allow_nan=False))
    assert figures["precision"]["value"] is figures["recall"]["value"] is None
    assert figures["average_precision"]["value"] is None
    assert metrics.precision_recall_curve(truth, scores) == []


def test_the_threshold_is_the_highest_that_reaches_the_recall():
    truth, scores = [1, 0, 1, 1, 1], [0.9, 0.8, 0.7, 0.4, 0.1]
    assert metrics.threshold_for_recall(truth, scores, 0.75) == 0.4
    assert metrics.threshold_for_recall(truth, scores, 0.75, weights=[1, 1, 1, 1, 5]) == 0.1


def test_the_threshold_for_f1_lies_midway_between_separated_classes():
    assert metrics.threshold_for_f1([0, 0, 1, 1], [0.1, 0.2, 0.8, 0.9]) == pytest.approx(0.5, abs=0.01)


def test_the_curve_is_short_and_each_point_is_true():
    truth, scores, _ = sample(0, 2000)
    curve = metrics.precision_recall_curve(truth, scores)
    assert len(curve) <= 60
    assert curve[-1]["recall"] == 1
    for point in curve:
        assert point["precision"] == pytest.approx(truth[scores >= point["threshold"]].mean())


def test_true_probabilities_lie_on_the_diagonal():
    truth, scores, weights = sample(0, 20_000)
    curve = metrics.calibration_curve(truth, scores, weights)
    assert sum(band["posts"] for band in curve) == 20_000
    assert max(abs(band["predicted"] - band["observed"]) for band in curve) < 0.04
