"""A study from the command line is stored like any other, so workers help and the pages show it."""

import time
from collections import Counter
from collections.abc import Callable
from threading import Lock
from typing import Any

from learning.experiments.models import Experiment, Study
from learning.experiments.studies import stop_study
from learning.experiments.work.worker import Worker


def run_study(*, study: Study, threads: int, deadline: float, tell: Callable[[dict[str, Any]], None]) -> None:
    """Tells of each generation. The deadline and Ctrl-C end the search, whose best is still measured."""
    told: Counter[int] = Counter()
    following = Lock()

    def follow() -> bool:
        with following:
            for key, state, history in list(study.experiments.values_list("pk", "state", "history")):
                for generation in history[told[key] :]:
                    tell(generation)
                told[key] = len(history)
                if state in Experiment.STOPPABLE and time.monotonic() > deadline:
                    stop_study(study=study)
        return True

    worker = Worker(study, threads, is_wanted=follow)
    try:
        worker.work()
    except KeyboardInterrupt:
        stop_study(study=study)
        worker.work()
