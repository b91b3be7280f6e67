from celery import shared_task

from annotation.concerns import raise_abandoned_concerns
from learning.models import Pulse
from triage.flags import flag_concerns
from triage.returns import return_follow_ups, return_idle_cases


@shared_task
def open_cases() -> None:
    while True:
        has_worked = flag_concerns()
        Pulse.beat("desk")
        if not has_worked:
            return


@shared_task
def return_cases() -> None:
    return_idle_cases()
    return_follow_ups()
    raise_abandoned_concerns()
