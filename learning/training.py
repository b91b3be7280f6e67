"""Makes a model version from the stored labels, and sends it through the gate."""

from django.conf import settings
from django.db import transaction

from annotation.work.bulk import batches, insert_new
from classifier import storage
from classifier.detector import Detector
from classifier.encoder import Encoder
from learning import gate
from learning.corpus import Corpus, examples_of, load_corpus
from learning.detectors import new_version
from learning.encoding import available_encoder, with_corrections
from learning.models import ModelFile, ModelVersion, Policy, Run, Verdict
from learning.promotion import promote_version
from learning.reports import Trial
from learning.runs import Reporter, RunFailed
from learning.starter import starter_examples, starter_model, starter_posts


def train(reporter: Reporter) -> ModelVersion:
    live = ModelVersion.live()
    reporter.step(Run.Step.READING if live else Run.Step.STARTER, 0, 0)
    encoder = available_encoder()
    if live and live.encoder and settings.ENCODER and not encoder:
        raise RunFailed(Run.Failure.NO_ENCODER)
    corpus = load_corpus()
    starter = None
    if live is None or (live.is_starter and encoder and encoder.name != live.encoder):
        live = starter = _install_starter(encoder, reporter, end=0.5 if corpus.training else 1)
    if corpus.training:
        return _train_candidate(corpus, live, with_corrections(encoder), reporter)
    if starter is None:
        raise RunFailed(Run.Failure.NO_LABELS)
    return starter


def _install_starter(encoder: Encoder | None, reporter: Reporter, end: float) -> ModelVersion:
    starter = starter_model(encoder, reporter.step(Run.Step.STARTER, 0, end))
    version = new_version(starter.detector, encoder)
    thresholds = version.thresholds_for(version.last_stage, Policy.current().recalls)
    version.report = Trial(starter_posts(), starter.out_of_fold, thresholds).report("starter")
    version.is_starter, version.verdict = True, Verdict.FIRST
    _store(version, starter.detector, [])
    return version


def _train_candidate(
    corpus: Corpus, live: ModelVersion, encoder: Encoder | None, reporter: Reporter
) -> ModelVersion:
    done = reporter.run.progress
    read, fitted = done + 0.2 * (1 - done), done + 0.85 * (1 - done)
    starter = starter_examples(encoder, reporter.step(Run.Step.READING, done, done))
    examples = examples_of(corpus.training, encoder, reporter.step(Run.Step.READING, done, read))
    detector = Detector(settings.POST_LANGUAGE).fit(
        examples, starter=starter, progress=reporter.step(Run.Step.FITTING, read, fitted)
    )

    reporter.step(Run.Step.JUDGING, fitted, 1)
    version = new_version(detector, encoder)
    annotated = [row for row, item in enumerate(corpus.training) if item.answers]
    if gate.has_enough(corpus.held_out):
        version.report = gate.trial_of(version, detector, corpus.held_out, encoder).report("held_out")
    else:
        version.report = Trial(
            [corpus.training[row] for row in annotated],
            detector.out_of_fold_[version.last_stage][annotated],
            version.thresholds_for(version.last_stage, Policy.current().recalls),
        ).report("out_of_fold")
    version.label_count = len(annotated)
    version.verdict, version.report["comparison"] = gate.judge(version, detector, live, corpus, encoder)
    _store(version, detector, [item.post.pk for item in corpus.training])
    return version


def _store(version: ModelVersion, detector: Detector, post_keys: list[int]) -> None:
    content = storage.dumps(detector)
    with transaction.atomic():
        version.save()
        ModelFile.objects.create(version=version, content=content)
        for keys in batches(post_keys):
            links = [{"modelversion_id": version.pk, "post_id": key} for key in keys]
            insert_new(ModelVersion.training_posts.through, links)
        if version.verdict in (Verdict.FIRST, Verdict.PASSED):
            promote_version(version=version)
