"""The steps of a search: breed a generation, score its candidates, and at last measure the winner."""

from typing import Any

from django.db.models import F

from classifier.thesis.search import Search
from learning.experiments.models import Candidate, Errand, Experiment, Failure
from learning.experiments.work.bench import Bench
from learning.experiments.work.leases import finish, locking


def _progress(search: Search) -> dict[str, Any]:
    heat = search.heat() if search.scores else None
    if heat:  # as pairs, because PostgreSQL does not keep the order of an object's keys
        heat["features"] = list(heat["features"].items())
        heat["hyperparameters"] = [
            (name, list(shares.items())) for name, shares in heat["hyperparameters"].items()
        ]
    return {"checkpoint": search.to_json(), "history": search.history, "heat": heat}


def breed_generation(*, bench: Bench, errand: Errand) -> None:
    experiment = bench.experiment
    search = bench.search() or Search.start(experiment.settings, bench.problem().space)
    changes = _progress(search) | {"state": Experiment.State.SEARCHING}
    if search.done:
        ending = Experiment.Ending.CONVERGED if search.converged else Experiment.Ending.LIMIT
        changes |= {"state": Experiment.State.MEASURING, "ending": ending}
    candidates = [Candidate(experiment=experiment, genes=genes) for genes in search.ask()]
    with locking(experiment.pk) as stored:
        if finish(errand):
            stored.update(**changes)
            experiment.candidates.all().delete()
            if search.done:
                experiment.errands.create(kind=Errand.Kind.MEASURE)
            else:
                Candidate.objects.bulk_create(candidates)


def score_candidate(*, bench: Bench, candidate: Candidate) -> None:
    fitness = bench.problem().score(candidate.genes)
    unscored = bench.experiment.candidates.filter(fitness=None)
    with locking(bench.experiment.pk) as stored:
        if unscored.filter(pk=candidate.pk).update(fitness=fitness):
            stored.update(scored=F("scored") + 1)
            if not unscored.exists():
                bench.experiment.errands.create(kind=Errand.Kind.BREED)


def measure_winner(*, bench: Bench, errand: Errand) -> None:
    search = bench.search()
    assert search is not None
    changes = _progress(search) | {"report": bench.problem().report(search.best)}
    with locking(bench.experiment.pk) as stored:
        if finish(errand):
            stored.update(state=Experiment.State.DONE, **changes)
            bench.experiment.candidates.all().delete()


def fail_work(*, experiment: Experiment, errand: Errand | None, failure: Failure) -> None:
    """Ends the experiment, unless it was only a request about its winner that failed."""
    with locking(experiment.pk) as stored:
        if stored.filter(state__in=Experiment.UNDER_WAY).update(
            state=Experiment.State.FAILED, failure=failure
        ):
            experiment.errands.all().delete()
            experiment.candidates.all().delete()
        elif errand and finish(errand):
            stored.update(failure=failure)
            if errand.kind == Errand.Kind.VECTORS:
                stored.update(vectors_until=None)
                experiment.vectors.all().delete()
