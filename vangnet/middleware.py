from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from annotation.files import MAX_FILE_BYTES

Handler = Callable[[HttpRequest], HttpResponse]


def never_store(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        add_never_cache_headers(response)
        return response

    return middleware


def refuse_oversized(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if int(request.META.get("CONTENT_LENGTH") or 0) > MAX_FILE_BYTES:
            return render(request, "413.html", {"limit": MAX_FILE_BYTES}, status=413)
        return respond(request)

    return middleware
