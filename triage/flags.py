"""A flag opens, joins, raises or reopens a case. It never lowers or closes one."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from annotation.care import note_taken
from annotation.models import Concern, Post, Reason, Source
from annotation.posts import NewPost, Offer, identity
from annotation.work.bulk import polite_transaction
from triage.cases import Refused
from triage.history import put_on_desk, raise_band, record
from triage.models import Case, Event, Flag

CONCERN_BATCH = 20


def flag_concerns() -> bool:
    """Turn one batch of concerns into flags, live posts first, and say if there were any."""
    with polite_transaction():
        pending = Concern.objects.select_for_update(skip_locked=True, of=["self"]).select_related("post")
        concerns = list(pending.order_by("is_from_archive", "-post__is_live", "pk")[:CONCERN_BATCH])
        for concern in concerns:
            flag = Flag(
                post=concern.post,
                reason=concern.reason,
                annotation_id=concern.annotation_id,
                staff_member=concern.staff_member,
                probability=concern.probability,
                evidence=concern.evidence,
                version_id=concern.model_version,
                raised_at=concern.raised_at,
            )
            add_flag(flag=flag, is_from_archive=concern.is_from_archive)
        Concern.objects.filter(pk__in=[concern.pk for concern in concerns]).delete()
    return bool(concerns)


@transaction.atomic
def add_flag(*, flag: Flag, is_from_archive: bool = False) -> Case:
    # Staff who flag an archive post by hand want it on the desk.
    is_archive = is_from_archive or not (flag.post.is_live or flag.staff_member)
    case, is_new = _case_for(flag.post, is_archive=is_archive)
    earlier = [] if is_new or flag.staff_member else list(case.flags.filter(post=flag.post))
    if _is_known(flag, earlier):
        if any(one.review_id for one in earlier):
            note_taken([flag.annotation_id])
        return case
    flag.case = case
    flag.save()
    was_closed = case.state == Case.State.CLOSED
    if was_closed or case.lead is None or (flag.band, flag.risk) > (case.lead.band, case.risk):
        case.lead, case.risk = flag, flag.risk
    if was_closed or case.state == Case.State.FOLLOW_UP:
        case.band = flag.band if was_closed else max(case.band, flag.band)
        put_on_desk(case, Event.Kind.OPENED if is_new else Event.Kind.REOPENED, actor=flag.staff_member)
    elif flag.band > case.band:
        raise_band(case, flag.band, actor=flag.staff_member)
    else:
        record(case, Event.Kind.FLAGGED, actor=flag.staff_member)
    if case.owner_id:
        note_taken([flag.annotation_id])
    return case


def _case_for(post: Post, *, is_archive: bool) -> tuple[Case, bool]:
    cases = Case.objects.select_for_update()
    if post.author_id:
        return cases.get_or_create(author_id=post.author_id, is_archive=is_archive, source_id=post.source_id)
    return cases.get_or_create(lone_post=post, is_archive=is_archive, source_id=post.source_id)


def _is_known(flag: Flag, earlier: list[Flag]) -> bool:
    """Whether staff would learn nothing from this flag, given the earlier ones on its post."""
    by_model = flag.probability is not None
    if reviewed := [one.band for one in earlier if one.review_id]:
        return by_model or flag.band <= max(reviewed)
    return any((one.reason, one.annotation_id) == (flag.reason, flag.annotation_id) for one in earlier)


def flag_post(*, post: Post, actor: User, reason: Reason) -> Case:
    return add_flag(flag=Flag(post=post, reason=reason, staff_member=actor))


@transaction.atomic
def report_post(*, source: Source, post: NewPost, actor: User, reason: Reason) -> Case:
    """Store and flag a post that someone has reported to staff."""
    if Offer(source, [post]).store().opted_out:
        raise Refused(
            _(
                "This author or post is on the opt-out list, so nothing was stored. If someone is in danger, "
                "follow the protocol now; an admin can lift the opt-out."
            )
        )
    return flag_post(post=Post.objects.get(identity=identity(source, post)), actor=actor, reason=reason)
