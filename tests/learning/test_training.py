import pytest
from django.urls import reverse

from annotation.models import Annotation, Draw, Source
from annotation.scheme import SCHEME
from learning.corpus import load_corpus
from learning.models import ModelVersion, Policy, Run, Verdict
from learning.promotion import previous_version, promote_version
from learning.tasks import score_posts, train_models
from tests.builders import UNRELATED, about_author, annotate, make_post

HELD_OUT = {"draw": Draw.HELD_OUT, "draw_probability": 0.01}


def label_demo_posts(rows, **draw):
    for row in rows:
        annotate(make_post(row["text"]), row["answers"], spans=row["spans"], **draw)


def label_a_code_word(count, *, means_risk=True, start=0, **draw):
    """Posts that only a model that has learned from this centre can tell apart."""
    for number in range(start, start + count):
        for word, is_severe in (("zonnebloem", means_risk), ("fietspomp", not means_risk)):
            post = make_post(f"Vandaag is het tijd voor de {word}, nummer {number}.")
            annotate(post, about_author("intermediate") if is_severe else UNRELATED, **draw)


def test_the_first_model_is_the_starter_and_is_called_that(starter):
    assert (starter.is_starter, starter.verdict) == (True, Verdict.FIRST)
    assert str(starter).startswith("Starter model")
    assert "model-written" in starter.basis


def test_training_without_labels_says_so(starter, retrain):
    assert retrain().failure == Run.Failure.NO_LABELS


def test_with_few_held_out_labels_figures_are_out_of_fold_and_an_admin_decides(
    starter, retrain, demo_rows, client_of, admin
):
    label_demo_posts(demo_rows[:80])
    candidate = retrain().version
    assert (candidate.verdict, candidate.label_count, ModelVersion.live()) == (Verdict.UNDECIDED, 80, starter)
    severe = sum(SCHEME.labels(row["answers"])["severe"] for row in demo_rows[:80])
    assert candidate.report["tasks"]["severe"]["figures"]["positives"] == severe
    address = reverse("version", args=[candidate.pk])
    assert "Out-of-fold figures on 80 training posts" in client_of(admin).get(address).text
    client_of(admin).post(address, {"reason": ""})
    assert ModelVersion.live() == candidate


def test_a_better_candidate_goes_live_and_one_click_rolls_it_back(starter, retrain, client_of, admin):
    label_a_code_word(30)
    label_a_code_word(30, start=30, **HELD_OUT)
    candidate = retrain().version
    assert (candidate.verdict, candidate.report["basis"], ModelVersion.live()) == (
        Verdict.PASSED,
        "held_out",
        candidate,
    )
    assert candidate.training_posts.count() == 60
    assert not candidate.training_posts.filter(annotations__draw=Draw.HELD_OUT).exists()
    for _ in range(2):
        client_of(admin).post(reverse("roll_back", args=[starter.pk]))
    assert (ModelVersion.live(), previous_version()) == (starter, None)


def test_a_worse_candidate_goes_live_only_with_an_admins_reason(starter, retrain, client_of, admin):
    label_a_code_word(30)
    label_a_code_word(30, start=30, **HELD_OUT)
    good = retrain().version
    label_a_code_word(150, start=60, means_risk=False)
    poisoned = retrain().version
    address = reverse("version", args=[poisoned.pk])
    client_of(admin).post(address, {"reason": ""})
    assert (poisoned.verdict, ModelVersion.live()) == (Verdict.WORSE, good)
    client_of(admin).post(address, {"reason": "De oude labels waren fout"})
    assert (ModelVersion.live(), poisoned.promotions.get().reason) == (poisoned, "De oude labels waren fout")


def test_enough_new_labels_start_one_training_by_themselves(starter):
    Policy(pk=1, retrain_after=4).save()
    for labels, versions in ((3, 1), (1, 2), (0, 2)):
        for _ in range(labels):
            annotate(make_post(), UNRELATED)
        train_models()
        assert ModelVersion.objects.count() == versions


def test_a_failed_training_leaves_the_live_model_and_says_so(starter, retrain, monkeypatch, client_of, admin):
    annotate(make_post(), UNRELATED)
    monkeypatch.delattr("classifier.detector.Detector.fit")
    assert (retrain().failure, ModelVersion.live()) == (Run.Failure.ERROR, starter)
    assert "It stopped with an error" in client_of(admin).get(reverse("models")).text


@pytest.mark.django_db
def test_an_author_with_a_held_out_post_is_not_learned_from_even_by_way_of_a_twin():
    annotate(make_post("een", author="an"), UNRELATED, **HELD_OUT)
    annotate(make_post("twee", author="an"), UNRELATED)
    make_post("twee", author="bo")
    annotate(make_post("drie", author="bo"), UNRELATED)
    annotate(make_post("vier", author="cas"), UNRELATED)
    corpus = load_corpus()
    assert ([item.text for item in corpus.held_out], [item.text for item in corpus.training]) == (
        ["een"],
        ["vier"],
    )


def test_unread_posts_count_as_harmless_only_from_a_checked_reference_source(starter, client_of, admin):
    make_post("Mooie wandeling gemaakt.", source="koken"), make_post("Lekker gegeten.", source="ggz")
    make_post("Die laatste bocht was pure zelfmoord, wat een wedstrijd!", source="koken")
    score_posts()
    address = reverse("spot_check", args=[Source.objects.get(name="koken").pk])
    client_of(admin).post(address, {"csrfmiddlewaretoken": "x"})
    assert load_corpus().training == []
    client_of(admin).post(address, {"is_checked": "on"})
    assert [(item.text, item.labels["severe"]) for item in load_corpus().training] == [
        ("Mooie wandeling gemaakt.", False)
    ]


def test_rolling_back_twice_goes_two_models_back(starter, retrain):
    annotate(make_post(), UNRELATED)
    second, third = retrain().version, retrain().version
    for version in (second, third):
        promote_version(version=version)
    promote_version(version=previous_version(), is_rollback=True)
    assert (ModelVersion.live(), previous_version()) == (second, starter)


def test_a_reading_that_staff_overruled_teaches_nothing(volunteer, staff):
    post = make_post("Ik ga dood van het lachen")
    annotate(
        post, about_author("high"), annotator=volunteer, spans=[{"kind": "suicidal", "start": 0, "end": 10}]
    )
    annotate(post, UNRELATED, annotator=staff, origin=Annotation.Origin.ADJUDICATION)
    (item,) = load_corpus().training
    assert (item.labels["severe"], item.answers, item.spans) == (False, [UNRELATED], [])
