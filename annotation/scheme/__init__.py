from annotation.scheme.cpz import CPZ
from annotation.scheme.tree import Answers, Labels, Scheme, Span
from annotation.scheme.validation import validate

SCHEME = CPZ  # the one that new annotations follow
SCHEMES = {scheme.version: scheme for scheme in (CPZ,)}

__all__ = ["SCHEME", "SCHEMES", "Answers", "Labels", "Scheme", "Span", "validate"]
