"""Putting the deliveries that wait for one addressee into one message."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from triage.alerts.models import Delivery, Message, Topic, Webhook

LEASE = timedelta(seconds=30)
FLOOD = 10  # after this many alerts that are not urgent, the rest wait for a digest
DIGEST_EVERY = timedelta(minutes=5)
LISTED = 50  # links in one message
LARGEST_DIGEST = 5000


def pack_message(*, webhook: Webhook | None, topic: Topic) -> Message | None:
    """Make and lease a message for whoever has waited longest on this channel, if anyone has."""
    waiting = Delivery.objects.filter(message=None, webhook=webhook, topic=topic)
    in_turn = waiting.values_list("recipient").annotate(oldest=Min("pk")).order_by("oldest")
    for recipient, _oldest in in_turn:
        if topic == Topic.CASES and _is_flooded(webhook, recipient):
            continue
        with transaction.atomic():
            theirs = waiting.filter(recipient=recipient).select_for_update(skip_locked=True).order_by("pk")
            # Only a digest may hold more than it lists: every urgent case gets its link.
            size = LARGEST_DIGEST if topic == Topic.CASES else LISTED
            if keys := list(theirs.values_list("pk", flat=True)[:size]):
                message = Message.objects.create(
                    webhook=webhook, recipient_id=recipient, topic=topic, leased_until=timezone.now() + LEASE
                )
                Delivery.objects.filter(pk__in=keys).update(message=message)
                return message
    return None


def _is_flooded(webhook: Webhook | None, recipient: int | None) -> bool:
    recent = Message.objects.filter(
        webhook=webhook, recipient=recipient, topic=Topic.CASES, created_at__gt=timezone.now() - DIGEST_EVERY
    )
    return Delivery.objects.filter(message__in=recent)[:FLOOD].count() == FLOOD
