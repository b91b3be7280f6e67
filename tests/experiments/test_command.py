import json

import pytest
from django.core.management import CommandError, call_command

from classifier.thesis.thesis_problem import ThesisProblem
from learning.experiments.models import Experiment
from tests.experiments.steps import fresh, start, work_until

pytestmark = pytest.mark.embedded_only
SMALL = ("--jobs=1", "--population=6", "--generations=3")


def test_without_a_file_it_takes_up_the_stored_experiment_and_prints_its_report(labelled, capsys):
    experiment = start()
    work_until(lambda: fresh(experiment).scored == 2)
    call_command("optimize", *SMALL, "--json")
    printed = capsys.readouterr()
    assert json.loads(printed.out)["held_out"] == Experiment.objects.get().report["held_out"]
    assert printed.err.count("Generation") == 3


def test_ctrl_c_ends_the_search_and_its_best_is_reported(labelled, capsys, monkeypatch):
    real = ThesisProblem.score

    def score(problem, genes):
        if Experiment.objects.get().scored == 2:
            raise KeyboardInterrupt
        return real(problem, genes)

    monkeypatch.setattr(ThesisProblem, "score", score)
    call_command("optimize", *SMALL)
    assert "stopped early. Candidates: 2." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ([], "too few labels for this task: 0 positive and 0 negative"),
        (["--minutes=1e-9"], "stopped before any candidate had a score"),
        (["--label=severe"], "--label needs a file"),
        (["--language=en"], "another language needs a file"),
        (["--task=relevant", "--cascade=gold"], "needs a narrower task"),
        (["posts.csv"], "A file needs --label"),
        (["posts.csv", "--label=severe", "--grid"], "--grid does not go with a file"),
    ],
)
def test_a_mistake_gets_one_sentence(db, arguments, sentence):
    with pytest.raises(CommandError, match=sentence):
        call_command("optimize", *SMALL, *arguments)
