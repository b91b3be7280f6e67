from django.db import transaction

from accounts.models import User
from annotation.work.doorbell import ring
from learning.models import ModelVersion, Promotion


@transaction.atomic
def promote_version(
    *, version: ModelVersion, admin: User | None = None, reason: str = "", is_rollback: bool = False
) -> None:
    list(
        ModelVersion.objects.select_for_update(no_key=True).order_by("pk").values("pk")
    )  # one swap at a time
    replaced = ModelVersion.live()
    if replaced == version:
        return
    ModelVersion.objects.filter(is_live=True).update(is_live=False)
    version.is_live = True
    version.save(update_fields=["is_live"])
    Promotion.objects.create(
        version=version, replaced=replaced, admin=admin, reason=reason, is_rollback=is_rollback
    )
    ring("learning.tasks.score_posts")
    ring("learning.tasks.refill_queue")


def previous_version() -> ModelVersion | None:
    """The model that was live before the present one was promoted."""
    promotion = Promotion.objects.filter(version__is_live=True, is_rollback=False).order_by("pk").last()
    return promotion.replaced if promotion else None
