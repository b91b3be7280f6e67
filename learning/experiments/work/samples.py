"""A study's posts, which every worker on every machine must read alike."""

import json

import numpy as np
from django.db import transaction

from annotation.work.bulk import batches, insert_new
from classifier.thesis.features.resources import Resources
from classifier.thesis.problems import Posts
from learning.corpus import load_corpus
from learning.experiments.models import Failure, Sample, Study
from learning.experiments.work.leases import Failed


def set_down_labels(*, study: Study, resources: Resources) -> None:
    """The gate's held-out posts are left out, with their twins and their authors' other posts."""
    rows = [
        {
            "post_id": item.post.pk,
            "is_positive": item.labels[study.task],
            "is_relevant": any(item.labels.values()),
            "spans": json.dumps(item.suicidal_ranges),
            "group": item.group,
        }
        for item in load_corpus().training
        if item.labels[study.task] is not None
    ]
    counts = {"post_count": len(rows), "positive_count": sum(row["is_positive"] is True for row in rows)}
    unset = Study.objects.filter(pk=study.pk, post_count=None)
    with transaction.atomic():
        if unset.update(terms=resources.terms, resources=resources.fingerprint, **counts):
            for batch in batches(rows):
                insert_new(Sample, batch, study_id=study.pk)
    study.refresh_from_db()


def check_complete(study: Study) -> None:
    if study.samples.count() != study.post_count:
        raise Failed(Failure.ERASED)


def read_samples(study: Study) -> tuple[list[int], Posts]:
    """The posts, and their keys."""
    rows = list(
        study.samples.order_by("pk").values_list(
            "post", "post__text", "is_positive", "group", "is_relevant", "spans"
        )
    )
    check_complete(study)
    if not rows:
        raise Failed(Failure.TOO_FEW)
    keys, texts, truth, groups, relevant, spans = zip(*rows, strict=True)
    return list(keys), Posts(
        list(texts), np.array(truth, np.int8), np.array(groups), np.array(relevant, np.int8), spans
    )
