from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest


def page_of(request: HttpRequest, items: Any, size: int = 25) -> Page:
    return Paginator(items, size).get_page(request.GET.get("page"))


def page_of_rows(request: HttpRequest, rows: QuerySet[Any], size: int) -> Page:
    """Sorts and skips keys alone, so that only the rows that are shown are joined to their posts."""
    page = page_of(request, rows.values_list("pk", flat=True), size)
    page.object_list = rows.filter(pk__in=list(page.object_list))
    return page
