"""Stored model versions as working detectors."""

from datetime import datetime
from functools import lru_cache

from classifier import storage
from classifier.detector import Detector
from classifier.encoder import Encoder
from classifier.tasks import TASKS
from learning.models import RECALLS, ModelFile, ModelVersion


def detector_of(version: ModelVersion) -> Detector:
    return _load(version.pk, version.created_at)


@lru_cache(maxsize=2)
def _load(key: int, created_at: datetime) -> Detector:
    return storage.loads(bytes(ModelFile.objects.get(version=key).content))


def new_version(detector: Detector, encoder: Encoder | None) -> ModelVersion:
    """It holds every threshold that an admin can choose, so that pages need not load the detector."""
    stages = ("fast", "early", "deep") if encoder else ("fast",)
    thresholds = {
        stage: {
            task: {str(recall): float(detector.threshold_at(stage, task, recall / 100)) for recall in RECALLS}
            for task in TASKS
        }
        for stage in stages
    }
    return ModelVersion(
        encoder=encoder.name if encoder else "",
        last_correction=encoder.normalizer.edition if encoder and encoder.normalizer else None,
        thresholds=thresholds,
    )


def flagged_tasks(score: dict[str, float], thresholds: dict[str, float]) -> list[str]:
    """The tasks over their threshold. A narrower task's flag brings the broader ones with it."""
    over = [number for number, task in enumerate(TASKS, 1) if score[task] >= thresholds[task]]
    return list(TASKS[: max(over, default=0)])
