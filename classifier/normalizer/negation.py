"""The guard that keeps "ik wil niet dood" from ever becoming "ik wil dood", or the reverse."""

import re
from functools import lru_cache

from rapidfuzz.distance import OSA

from classifier.normalizer.spelling import without_accents

_SPELLINGS = {
    "niet": r"n+i+e*[jh]*|n+i+e*[td]+j?|neit",
    "niets": r"n+i+e*t+[sz]+|n+i*k+[sxz]+(?:ke)?|n+i+x+",
    "geen": r"g+e{2,}n+e?",
    "nooit": r"n+o+[iy]+[td]+|nooi+|nimmer",
    "niemand": r"n+i+e*m+(?:a*n+[dt]*|ad)|nmnd",
    "nergens": r"n+e*r+g+[eu]*n*s+t?",
    "nee": r"n+e{2,}[jhn]*|n+e+[jh]+e?|nea|neuh",
    "noch": r"noch",
    "zonder": r"zo*n+d+e*r+|zdr|zoner",
}
_GLUED_BEFORE = (
    r"(?:ik|k|het|t)?(?:w|we+t?|wil|kan?|ben|is|heb|mag|moet?|ga|gaat|snap|durf|zal|doe|ook|nog|toch|e(?:ch|g)t?)"
    r"(?:het|et|t)?"
)
_KINDS = "|".join(f"(?P<{kind}>{spellings})" for kind, spellings in _SPELLINGS.items())
_NEGATION = re.compile(rf"(?:{_GLUED_BEFORE})??(?:{_KINDS})(?:m+e*r)?")
_PLAIN = re.compile("niet|niks|geen|nooit|niemand|nergens|^on(?!d?e?r|[sz])|loos$")

# "gn" is "geen" as well as "gaan": any choice could be the wrong one.
DOUBTFUL = frozenset({"gn", "nt", "gin", "gene", "gne"})


@lru_cache(maxsize=20_000)
def negations(words: str) -> tuple[str, ...]:
    """The negations in lower-case text, however they are spelled."""
    parts = re.findall("[a-z]+", without_accents(words).replace("'", ""))
    return tuple(str(match.lastgroup) for match in map(_NEGATION.fullmatch, parts) if match)


def keeps_negation(written: str, standard: str) -> bool:
    return written not in DOUBTFUL and negations(written) == negations(standard)


def is_safe_guess(written: str, standard: str) -> bool:
    """Stricter, for a word that nobody has explained: it may be a negation in a spelling not listed here."""
    if negations(written):
        return keeps_negation(written, standard)
    return (
        keeps_negation(written, standard)
        and _PLAIN.findall(written) == _PLAIN.findall(standard)
        and not (written[0] in "ng" and any(OSA.distance(written, kind) < 2 for kind in _SPELLINGS))
    )
