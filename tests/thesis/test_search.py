import json
import random
from itertools import product

import pytest

from classifier.thesis.search import Search
from classifier.thesis.settings import Settings
from classifier.thesis.space import MEMORY, SVM, Space

STRATA = {"W1": 12, "LENGTH": 1, "LEM2": 12}


def start(hyperparameters=SVM, **options):
    settings = Settings(**options)
    return Search.start(settings, Space.of(settings, STRATA, hyperparameters))


def fitness(search, candidate):
    choice = search.space.choice(candidate)
    good, bad = choice["features"]["W1"].count("1"), choice["features"]["LEM2"].count("1")
    return (12 + good - bad + (choice["hyperparameters"]["kernel"] == "sigmoid")) / 25


def finish(search):
    asked = []
    while not search.done:
        asked += (candidates := search.ask())
        search.tell({candidate: fitness(search, candidate) for candidate in candidates})
    return asked


def test_it_finds_the_optimum_and_stops_five_generations_later():
    search = start()
    asked = finish(search)
    bests = [generation["best"] for generation in search.history]
    assert search.converged and bests == sorted(bests) and bests.count(1) == 6
    assert search.space.choice(search.best)["features"]["W1"] == "1" * 12
    assert len(asked) == len(set(asked)) == search.history[-1]["candidates"]


def test_a_search_that_is_stored_after_every_score_ends_as_one_that_was_not():
    whole, pieces = start(population=12, generations=4), start(population=12, generations=4)
    finish(whole)
    while not pieces.done:
        candidate = random.choice(pieces.ask())
        pieces.tell({candidate: fitness(pieces, candidate)})
        pieces = Search.from_json(json.loads(json.dumps(pieces.to_json(), sort_keys=True)))
    assert (pieces, pieces.best) == (whole, whole.best) and len(whole.history) == 4
    assert finish(start(population=12, generations=4, seed=1)) != list(whole.scores)


@pytest.mark.parametrize(("hyperparameters", "count"), [(SVM, 510), (MEMORY, 180)])
def test_genes_that_do_not_apply_make_no_new_candidate(hyperparameters, count):
    space = start(hyperparameters, search="hyperparameters").space
    assert len({space.candidate(genes) for genes in product(*map(range, space.sizes))}) == count


def test_only_what_is_searched_varies():
    def varied(kind):
        search = start(search=kind, population=10, generations=3)
        choices = [search.space.choice(candidate) for candidate in finish(search)]
        return [part for part in choices[0] if any(choice[part] != choices[0][part] for choice in choices)]

    assert [varied(kind) for kind in ("none", "features", "hyperparameters", "joint")] == [
        [],
        ["features"],
        ["hyperparameters"],
        ["features", "hyperparameters"],
    ]


def test_the_heat_map_counts_the_individuals_with_the_three_best_scores():
    settings = Settings()
    search = Search.start(settings, Space.of(settings, {"W1": 2}, {"k": [1, 3]}))
    search.scores = {"000": 0.90001, "010": 0.90002, "011": 0.8, "111": 0.7, "100": 0.6}
    assert search.heat() == {
        "individuals": 4,
        "features": {"W1": [0.75, 0.25]},
        "hyperparameters": {"k": {"1": 0.5, "3": 0.5}},
    }
