from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from annotation.files import MAX_FILE_BYTES

Handler = Callable[[HttpRequest], HttpResponse]
FORWARDED = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO", "HTTP_X_REAL_IP")
NEEDS_TLS = "Beyond its own machine, Vangnet is served only through a TLS proxy, at VANGNET_PUBLIC_URL.\n"


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(text.strip())
    return None


def require_tls(respond: Handler) -> Handler:
    """Serves this machine and the TLS proxy's clients, and makes REMOTE_ADDR the client's address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        peer = _address(request.META.get("REMOTE_ADDR", ""))
        if peer and peer.is_loopback and not any(header in request.META for header in FORWARDED):
            return respond(request)
        is_proxy = peer and any(peer in proxy for proxy in settings.PROXIES)
        if not (settings.PUBLIC_URL and is_proxy and request.META.get("HTTP_X_FORWARDED_PROTO") == "https"):
            return HttpResponseForbidden(NEEDS_TLS, content_type="text/plain")
        # The proxy wrote the last address. Any before it are the client's own word.
        client = _address(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2])
        request.META["REMOTE_ADDR"] = str(client or peer)
        return respond(request)

    return middleware


def never_store(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        add_never_cache_headers(response)
        return response

    return middleware


def refuse_oversized(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # The API has a lower limit of its own, which it checks before it reads a body.
        is_api = request.path.startswith("/api/")
        if not is_api and int(request.META.get("CONTENT_LENGTH") or 0) > MAX_FILE_BYTES:
            return render(request, "413.html", {"limit": MAX_FILE_BYTES}, status=413)
        return respond(request)

    return middleware


def explain_wrong_method(respond: Handler) -> Handler:
    """Django gives a blank page to someone who returns to an address that only takes a form."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if response.status_code == 405 and not response.content:
            response.content = render_to_string("400.html", request=request)
        return response

    return middleware
