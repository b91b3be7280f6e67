"""Replays each queue strategy on labelled posts, to show how many labels it saves."""

from typing import Any

from django.conf import settings

from classifier.simulation import learning_curve
from classifier.tasks import TASKS
from learning.corpus import examples_of, load_corpus
from learning.encoding import available_encoder
from learning.gate import has_enough
from learning.models import Run, Strategy
from learning.runs import Reporter
from learning.starter import starter_examples


def compare_strategies(reporter: Reporter) -> dict[str, Any]:
    encoder = available_encoder()
    own = [item for item in load_corpus().everything if item.labels["severe"] is not None]
    on_own_labels = has_enough(own) and sum(not item.labels["severe"] for item in own) >= 30
    reading = reporter.step(Run.Step.READING, 0, 0.1)
    examples = examples_of(own, encoder, reading) if on_own_labels else starter_examples(encoder, reading)
    progress = reporter.step(Run.Step.JUDGING, 0.1, 1)
    curves = {}
    for strategy in Strategy.values:
        curves[strategy] = learning_curve(
            examples.texts,
            examples.labels[:, TASKS.index("severe")],
            language=settings.POST_LANGUAGE,
            strategy=strategy,
            readings=examples.readings,
            groups=examples.groups,
        )
        progress(len(curves) / len(Strategy))
    return {"on_own_labels": on_own_labels, "curves": curves}
