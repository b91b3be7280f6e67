"""Ten-fold F1 and average precision on cssrs-posts.csv, beside tf-idf with logistic regression."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, f1_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_union

from benchmarks.detector import data
from classifier.evaluation import FOLDS, Predictions, cross_validate
from classifier.folds import assign_folds, twin_groups
from classifier.metrics import threshold_for_f1


def peer(texts: list[str], truth: np.ndarray, seed: int) -> Predictions:
    """On the same folds, and with its threshold chosen in the same way."""
    folds = assign_folds(truth, twin_groups(texts), FOLDS, seed)
    scores, predicted = np.zeros(len(texts)), np.zeros(len(texts), int)
    for fold in range(FOLDS):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        vectorizer = make_union(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2),
        )
        features = vectorizer.fit_transform([texts[i] for i in train])
        model = LogisticRegression(C=10, solver="liblinear", dual=True, random_state=0)
        held_out = cross_val_predict(model, features, truth[train], method="decision_function")
        model.fit(features, truth[train])
        scores[test] = model.decision_function(vectorizer.transform([texts[i] for i in test]))
        predicted[test] = scores[test] >= threshold_for_f1(truth[train], held_out)
    return Predictions(scores, predicted)


def main() -> None:
    arguments = data.parser(__doc__)
    arguments.add_argument("--labels", nargs="+", default=["severe", "high"])
    options = arguments.parse_args()
    encoder = data.RememberingEncoder.load(options.cache, threads=options.threads)
    for label in options.labels:
        texts, truth = data.labelled(options.data / "cssrs-posts.csv", label)
        readings = encoder.read(texts)
        ours = [cross_validate(texts, truth, language="en", readings=readings, seed=s) for s in data.SEEDS]
        theirs = [peer(texts, truth, seed) for seed in data.SEEDS]
        for name, runs in (("Vangnet", ours), ("tf-idf", theirs)):
            f1 = np.array([f1_score(truth, run.predicted) for run in runs])
            precision = np.array([average_precision_score(truth, run.scores) for run in runs])
            print(
                f"{label:<7}{name:<8} F1 {f1.mean():.3f} {f1.round(3)}"
                f"  average precision {precision.mean():.3f} {precision.round(3)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
