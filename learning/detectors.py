"""Stored model versions as working detectors."""

import logging
from contextlib import suppress
from datetime import datetime
from functools import lru_cache

from classifier import storage
from classifier.detector import Detector
from classifier.encoder import Encoder
from classifier.tasks import TASKS
from learning.models import RECALLS, ModelFile, ModelVersion
from learning.promotion import withdraw_version

logger = logging.getLogger(__name__)


def working_version() -> ModelVersion | None:
    """The live version, once damaged ones have made way."""
    while version := ModelVersion.live():
        with suppress(storage.CorruptModel):
            detector_of(version)
            return version
    return None


def detector_of(version: ModelVersion) -> Detector:
    """Whichever process finds that the live model is damaged withdraws it for all."""
    try:
        return _load(version.pk, version.created_at)
    except storage.CorruptModel:
        logger.exception("Model %d is damaged", version.pk)
        withdraw_version(version=version)
        raise


@lru_cache(maxsize=1)
def _load(key: int, created_at: datetime) -> Detector:
    file = ModelFile.objects.filter(version=key).first()
    return storage.loads(bytes(file.content) if file else b"")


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
