from datetime import timedelta

from django import template
from django.utils.translation import gettext as _

register = template.Library()


@register.filter
def duration(length: timedelta | None) -> str:
    if length is None:
        return "–"
    seconds = round(length.total_seconds())
    hours, minutes = divmod(round(seconds / 60), 60)
    if seconds < 60:
        return f"{seconds} s"
    if not hours:
        return f"{minutes} min"
    if hours < 48:
        return _("%(hours)d h %(minutes)d min") % {"hours": hours, "minutes": minutes}
    return _("%(days)d d %(hours)d h") % {"days": hours // 24, "hours": hours % 24}
