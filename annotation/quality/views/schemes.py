from django.http import Http404, HttpRequest

from annotation.scheme import SCHEME, SCHEMES, Scheme


def chosen_scheme(request: HttpRequest) -> Scheme:
    version = request.GET.get("version", str(SCHEME.version))
    for scheme in SCHEMES.values():
        if str(scheme.version) == version:
            return scheme
    raise Http404
