import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency, entropy, norm
from sklearn.metrics import mutual_info_score

from classifier.thesis.filters import MEASURES, Tables, filter_features
from classifier.thesis.resampling import resample
from classifier.thesis.selection import Ranking, strata_counts
from classifier.thesis.settings import Settings

TRUTH = np.repeat([1, 0], [40, 160])
FLAG = np.repeat([1, 0, 1, 0], [30, 10, 16, 144])
GAIN = mutual_info_score(TRUTH, FLAG) / np.log(2)


def columns(*values):
    return csr_array(np.column_stack(values).astype(np.float32))


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("gain", GAIN),
        ("gain-ratio", GAIN / entropy([46, 154], base=2)),
        ("chi-squared", chi2_contingency([[30, 10], [16, 144]], correction=False).statistic),
        ("bi-normal", norm.ppf(30 / 40) - norm.ppf(16 / 160)),
    ],
)
def test_each_measure_follows_its_definition_for_flags_and_for_binned_values(measure, expected):
    noisy = 0.2 + 0.7 * FLAG + np.random.default_rng(0).random(200) / 100
    assert MEASURES[measure](Tables.of_flags(columns(FLAG), TRUTH)) == pytest.approx([expected])
    assert MEASURES[measure](Tables.of_bins(columns(noisy), TRUTH)) == pytest.approx([expected])


@pytest.mark.parametrize("measure", MEASURES)
def test_the_filter_drops_features_that_tell_nothing(measure):
    matrix = columns(np.arange(200) % 2, FLAG, np.full(200, 0.5), TRUTH * 0.3, np.zeros(200))
    passed, scores = filter_features(matrix, np.array([1, 1, 0, 0, 1], bool), TRUTH, measure)
    assert passed.tolist() == [1, 3] and scores[0] < scores[1]


def test_groups_nbest_and_strata_pick_by_rank():
    scores = np.r_[np.arange(1000.0), 5, 9]
    ranking = Ranking.of(["A", "none", "B"], np.repeat([0, 2], [1000, 2]), scores)

    def picked(selection, **features):
        return np.flatnonzero(ranking.chosen(features, Settings(selection=selection))).tolist()

    assert strata_counts([ranking], Settings()) == {"A": 10, "B": 1}
    assert picked("groups", A="0", B="1") == [1000, 1001]
    assert picked("nbest", A="1", B="1") == list(range(500, 1002))
    assert picked("strata", A="1000000001", B="0") == [*range(100), *range(900, 1000)]


def test_resampling_brings_the_skew_down_to_one_in_four():
    truth, rows = np.repeat([1, 0, 1], [10, 90, 50]), np.arange(100)
    under, over = (resample(rows, truth, method, 0) for method in ("under", "over"))
    assert np.bincount(truth[under]).tolist() == [30, 10] and len(set(under)) == 40
    assert np.bincount(truth[over]).tolist() == [90, 30] and set(over) == set(rows)
