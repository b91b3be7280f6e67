"""Template filters that every page may use."""

import re
from datetime import date
from itertools import pairwise

from django import template
from django.template import defaultfilters
from django.utils.formats import number_format
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from annotation.scheme import Span
from annotation.spelling.normalizing import is_dutch

register = template.Library()


@register.filter
def marked(text: str, spans: list[Span]) -> SafeString:
    """The text, escaped, with each stretch that spans cover in a <mark> that names their kinds."""
    edges = sorted({0, len(text), *(span["start"] for span in spans), *(span["end"] for span in spans)})

    def stretch(start: int, end: int) -> SafeString:
        kinds = sorted({span["kind"] for span in spans if span["start"] <= start < span["end"]})
        if not kinds:
            return conditional_escape(text[start:end])
        return format_html('<mark class="{}">{}</mark>', " ".join(kinds), text[start:end])

    return format_html_join("", "{}", ((stretch(*edge),) for edge in pairwise(edges)))


@register.inclusion_tag("spelling/_switch.html")
def standard_dutch(post: object = None) -> dict[str, object]:
    """Without a post it is the workbench's, which follows the post that is being read."""
    return {"post": post, "is_dutch": is_dutch()}


@register.filter("date", expects_localtime=True)
def written_date(day: date | None, style: str) -> str:
    """Replaces Django's `date`, whose “M” gives a month a capital in every language. Dutch has none."""
    return defaultfilters.date(day, re.sub(r"\bM\b", "b", style) if get_language() == "nl" else style)


@register.filter
def percent(share: float | None) -> str:
    return f"{share:.0%}" if isinstance(share, int | float) else "–"


@register.filter
def grouped(count: float) -> str:
    return number_format(round(count), force_grouping=True)


@register.filter
def megabytes(size: int) -> str:
    return f"{grouped(size / 1_000_000)} MB"


@register.filter
def chance(probability: float | None) -> str:
    """A model is never certain, so it does not say 0% or 100%."""
    if isinstance(probability, float) and not 0.01 <= probability <= 0.99:
        return "<1%" if probability < 0.01 else ">99%"
    return percent(probability)


@register.filter
def starts_with(text: str, start: str) -> bool:
    return text.startswith(start)
