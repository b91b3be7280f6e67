"""What the quality pages share."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import Http404, HttpRequest

from annotation.scheme import SCHEME, SCHEMES, Scheme

PAGE = 25


def page_of(request: HttpRequest, items: Any) -> Page:
    return Paginator(items, PAGE).get_page(request.GET.get("page"))


def chosen_scheme(request: HttpRequest) -> Scheme:
    version = request.GET.get("version", str(SCHEME.version))
    for scheme in SCHEMES.values():
        if str(scheme.version) == version:
            return scheme
    raise Http404
