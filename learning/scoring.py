"""Gives posts their probabilities, and raises a concern for those over a threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone

from annotation.concerns import raise_concerns, raise_inherited_concerns
from annotation.models import Concern, Post, Reason, Unscored, post_time
from annotation.scheme import Span
from annotation.work.attempts import each_carefully
from annotation.work.bulk import BATCH, polite_transaction, upsert
from annotation.work.doorbell import ring
from annotation.work.leases import FREE, claim
from classifier.encoder import Encoder
from classifier.tasks import TASKS
from learning.checkup import check_model, probabilities_of
from learning.detectors import detector_of, flagged_tasks
from learning.encoding import as_trained, normalizer_of, read_posts, stored_readings
from learning.models import Level, ModelVersion, Policy, Pulse, Score, Stage
from learning.patterns import rising_concerns
from learning.thresholds import mark_due

LEASE = timedelta(seconds=20)
SET_ASIDE = timedelta(days=1)
# Before a batch counts as hung. The deep stage yields the processor, so it may have to wait for it.
PATIENCE_SECONDS = {Stage.FAST: 40, Stage.DEEP: 120}
RECENT = timedelta(days=7)
READING_BATCH = 24  # under a second's work, so that a new live post hardly waits


@dataclass
class Scorer:
    """The live model with the thresholds in force. Each method does one batch and says if there was any."""

    version: ModelVersion

    def __post_init__(self) -> None:
        self.detector = detector_of(self.version)
        recalls = Policy.current().recalls
        # While the deep stage follows, the fast stage flags only what it is sure of.
        self.deep_follows = bool(self.version.encoder) and _is_deep_stage_running()
        self.thresholds = {
            Stage.FAST: self.version.thresholds_for("early" if self.deep_follows else "fast", recalls),
            Stage.DEEP: self.version.thresholds_for(self.version.last_stage, recalls),
        }

    def score_new(self) -> bool:
        keys = claim(Unscored.objects.order_by("-is_live", "post"), count=BATCH, duration=LEASE)
        self._carefully(keys, lambda posts: self._score(posts, None))
        return bool(keys)

    def rescore(self) -> bool:
        def score(posts: list[Post]) -> None:
            readings = stored_readings(self.version, posts)
            read = [post for post in posts if post.pk in readings]
            self._score(read, [readings[post.pk] for post in read], is_rescoring=True)
            self._score([post for post in posts if post.pk not in readings], None, is_rescoring=True)

        others = (
            ModelVersion.objects.exclude(pk=self.version.pk)
            .exclude(promotions=None)
            .values_list("pk", flat=True)
        )
        for stale in (Q(is_due=True), *(Q(version=key) for key in others)):
            if keys := claim(Score.objects.filter(stale).order_by("-post"), count=BATCH, duration=LEASE):
                normalizer_of(self.version)  # if that cannot be loaded, no post is to blame
                self._carefully(keys, score)
                return True
        return False

    def read(self, encoder: Encoder, *, oldest_first: bool) -> bool:
        unread = Score.objects.filter(stage=Stage.FAST).order_by(
            "-is_live", "post" if oldest_first else "-severe"
        )
        keys = claim(unread, count=READING_BATCH, duration=LEASE)
        encoder = as_trained(encoder, self.version)
        self._carefully(keys, lambda posts: self._score(posts, read_posts(encoder, posts)), encoder)
        return bool(keys)

    def _carefully(
        self, keys: list[int], score: Callable[[list[Post]], None], encoder: Encoder | None = None
    ) -> None:
        """A post that crashes the model goes to staff, and holds up no other."""
        stage = Stage.DEEP if encoder else Stage.FAST
        seconds = PATIENCE_SECONDS[stage]
        check = partial(check_model, self.version, encoder, seconds)
        if unreadable := each_carefully(stage.value, keys, score, seconds=seconds, check=check):
            for table in (Unscored, Score):
                table.objects.filter(pk__in=unreadable).update(leased_until=timezone.now() + SET_ASIDE)

    def _score(
        self, posts: Sequence[Post], readings: list[bytes] | None, *, is_rescoring: bool = False
    ) -> None:
        if not posts:
            return
        keys = [post.pk for post in posts]
        stage = Stage.DEEP if readings else Stage.FAST
        probabilities = probabilities_of(self.detector, [post.text for post in posts], readings)
        raised = dict(Score.objects.filter(pk__in=keys).values_list("pk", "raised"))
        oldest = timezone.now() - RECENT
        rows, concerns = [], []
        for row, post in enumerate(posts):
            score = dict(zip(TASKS, probabilities[row], strict=True))
            level, told = self._level(score, stage), raised.get(post.pk, Level.NONE)
            if level > told and not (is_rescoring and post.is_live and post.time < oldest):
                concerns.append(self._concern(post, level, score, readings[row] if readings else None))
                told = level
            rows.append({"post_id": post.pk, "is_live": post.is_live, "raised": int(told), **score})
        with polite_transaction():
            upsert(
                Score, rows, version_id=self.version.pk, stage=stage.value, is_due=False, leased_until=FREE
            )
            if new := [key for key in keys if key not in raised]:
                Unscored.objects.filter(pk__in=new).delete()
                raise_inherited_concerns(post_keys=new)
            if not is_rescoring and (readings or not self.deep_follows):
                concerns += rising_concerns(keys, self.thresholds[stage]["severe"])
            raise_concerns(concerns)
            if self.version.encoder and not readings:
                ring("learning.tasks.read_posts")

    def _level(self, score: dict[str, float], stage: Stage) -> Level:
        flags = flagged_tasks(score, self.thresholds[stage])
        return Level.HIGH if "high" in flags else Level.SEVERE if "severe" in flags else Level.NONE

    def _concern(self, post: Post, level: Level, score: dict[str, float], reading: bytes | None) -> Concern:
        reason = Reason.HIGH if level == Level.HIGH else Reason.SEVERE
        evidence = self.detector.explain(post.text, reason.value, reading)
        spans = [
            Span(kind=kind, start=int(start), end=int(end))
            for kind, ranges in (("sentence", evidence.sentences), ("word", evidence.words))
            for start, end in ranges
        ]
        return Concern(
            post=post,
            reason=reason,
            probability=score["severe"],
            evidence=spans,
            model_version=self.version.pk,
        )


def stand_in_for_deep_stage(version: ModelVersion) -> None:
    """If it has stopped, the live posts that were left to it are held against the full recall."""
    if version.encoder and not _is_deep_stage_running():
        unread = Score.objects.alias(time=post_time("post__")).filter(
            stage=Stage.FAST, is_live=True, time__gte=timezone.now() - RECENT
        )
        mark_due(unread, version.thresholds_for("fast", Policy.current().recalls))


def _is_deep_stage_running() -> bool:
    return "reading" in Pulse.beating()
