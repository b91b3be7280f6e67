import logging
import time
from datetime import timedelta

import pytest

from annotation.models import Draw, Post
from annotation.work.leases import FREE
from classifier.thesis.features.resources import Resources
from classifier.thesis.search import Search
from classifier.thesis.thesis_problem import ThesisProblem
from learning.experiments.models import Candidate, Errand, Experiment, Failure, Sample
from learning.experiments.studies import remove_study, start_study, stop_study
from learning.experiments.work import leases
from learning.experiments.work.bench import Bench
from learning.experiments.work.generations import breed_generation, score_candidate
from learning.experiments.work.samples import read_samples, set_down_labels
from learning.experiments.work.worker import Worker
from learning.resources.models import Entry, Proposal, Resource
from tests.builders import UNRELATED, about_author, annotate, make_post
from tests.experiments.steps import SMALL, finished, fresh, problem_of, start, work_until
from vangnet.logs import DiscreetFormatter


def under_way(scored=2):
    experiment = start()
    work_until(lambda: fresh(experiment).scored >= scored)
    return experiment


def test_rows_and_checkpoints_give_the_result_of_a_search_in_memory_whatever_is_annotated_meanwhile(labelled):
    experiment = under_way()
    annotate(labelled[20], about_author("high"))
    annotate(make_post(), UNRELATED)
    Proposal.objects.create(
        phrase="niet meer", state=Proposal.State.ACCEPTED, sightings=3, log_likelihood=1, c_value=1
    )
    experiment = finished(experiment)

    problem = problem_of(experiment)
    search = Search.start(SMALL, problem.space)
    while not search.done:
        search.tell({genes: problem.score(genes) for genes in search.ask()})
    assert (experiment.checkpoint["scores"], experiment.history) == (search.scores, search.history)
    assert experiment.report == problem.report(search.best)
    assert experiment.scored == len(search.scores) > SMALL.population
    assert (experiment.study.post_count, experiment.study.positive_count) == (40, 15)
    assert not Candidate.objects.exists() and not Errand.objects.exists()


def test_the_gates_posts_are_never_searched_on_and_an_author_stays_on_one_side(labelled):
    drawn, sibling = make_post("Getrokken.", author="an"), make_post("Van dezelfde hand.", author="an")
    annotate(drawn, UNRELATED, draw=Draw.HELD_OUT, draw_probability=0.1)
    annotate(sibling, UNRELATED)
    prolific = [make_post(author="bo") for _ in range(12)]
    for post in prolific:
        annotate(post, UNRELATED)
    bench = Bench(start())
    keys, held_out = bench.samples[0], bench.problem().held_out
    assert sorted(keys) == [post.pk for post in labelled + prolific]
    assert len({keys.index(post.pk) in held_out for post in prolific}) == 1


def test_a_step_that_is_done_twice_counts_once(labelled):
    bench = Bench(experiment := start())
    errand = experiment.errands.get()
    for _ in range(2):
        breed_generation(bench=bench, errand=errand)
    candidates = list(experiment.candidates.all())
    for candidate in candidates * 2:
        score_candidate(bench=bench, candidate=candidate)
    assert fresh(experiment).scored == len(candidates) == SMALL.population
    assert experiment.errands.get().kind == "breed"


def test_a_stopped_search_scores_no_more_and_measures_its_best(labelled):
    experiment = under_way()
    stop_study(study=experiment.study)
    experiment = finished(experiment)
    assert (experiment.state, experiment.ending, experiment.scored) == ("done", "stopped", 2)
    best = max(experiment.checkpoint["scores"].values())
    assert experiment.report["cross_validation"]["f1"]["value"] == pytest.approx(best)


def test_stopping_a_grid_cancels_what_has_not_begun_and_a_double_click_starts_one(labelled):
    study = start_study(task="severe", settings=SMALL, is_grid=True)
    assert start_study(task="severe", settings=SMALL, is_grid=True) == study
    stop_study(study=study)
    Worker().work()
    assert [experiment.state for experiment in study.experiments.all()] == ["cancelled"] * 8
    assert start_study(task="severe", settings=SMALL, is_grid=True) != study


def test_removing_an_experiment_under_a_workers_hands_is_no_error(labelled, caplog):
    bench = Bench(experiment := start())
    remove_study(study=Experiment.objects.get().study)
    Worker()._take_turn(bench, may_help=True)
    assert (Experiment.objects.filter(pk=experiment.pk).count(), caplog.records) == (0, [])


@pytest.mark.parametrize("positives", [0, 3])
def test_too_few_labels_get_a_sentence_with_the_counts(db, positives):
    for _ in range(positives):
        annotate(make_post(), about_author("high"))
    experiment = finished(start())
    assert experiment.state == "failed"
    assert f"{positives} positive and 0 negative" in experiment.failure_sentence
    assert "at least 10 of each" in experiment.failure_sentence


def test_a_worker_stops_using_a_post_that_has_been_erased(labelled):
    experiment = start()

    def erase_midway():
        if fresh(experiment).scored == 2:
            Post.objects.filter(pk=labelled[0].pk).delete()
        return True

    experiment = finished(experiment, is_wanted=erase_midway)
    assert (experiment.failure, experiment.scored, Sample.objects.count()) == (Failure.ERASED, 2, 39)


def test_a_search_is_not_resumed_on_other_resources(labelled):
    experiment = under_way()
    chats = Resource.objects.create(kind=Resource.Kind.TRANSCRIPTS, count=1, characters=28)
    Entry.objects.create(resource=chats, text="Ik zie het niet meer zitten.")
    assert finished(experiment).failure == Failure.CHANGED


def test_a_candidate_that_keeps_killing_workers_ends_its_experiment_and_no_other(labelled):
    experiment, other = under_way(), start(search="none")
    experiment.candidates.update(attempts=leases.ATTEMPTS, leased_until=FREE)
    assert finished(experiment).failure == Failure.KILLED
    assert fresh(other).state == "done"


def test_an_error_ends_the_experiment_and_its_log_quotes_no_post(labelled, monkeypatch, caplog):
    def crash(problem, genes):
        raise ValueError(problem.posts.texts[0])

    monkeypatch.setattr(ThesisProblem, "score", crash)
    assert finished(start()).failure == Failure.ERROR
    [line] = [
        DiscreetFormatter().format(record) for record in caplog.records if record.levelno >= logging.ERROR
    ]
    assert "ValueError" in line and labelled[0].text[:20] not in line


def test_a_lease_lasts_as_long_as_its_work(transactional_db, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(seconds=0.8))
    errands = start().errands.all()
    with leases.taking(errands) as errand:
        time.sleep(1)
        with leases.taking(errands) as second:
            assert (errand, second) == (errands.get(), None)


def test_a_search_gets_the_suicidal_spans_as_background(labelled):
    spans = [{"kind": "suicidal", "start": 3, "end": 11}, {"kind": "alarming", "start": 0, "end": 2}]
    annotate(make_post("Ik wil dood, al lang"), about_author("intermediate"), spans=spans)
    study = start().study
    set_down_labels(study=study, resources=Resources())
    _keys, posts = read_samples(study)
    assert posts.spans[posts.texts.index("Ik wil dood, al lang")] == [[3, 11]]
