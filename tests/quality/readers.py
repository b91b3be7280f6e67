"""Short ways to have a post read more than once."""

from tests.builders import annotate, make_post, make_user

UNSURE = {"relevance": ["unknown"]}


def news(*risk):
    return {"relevance": ["strict"], "genre": ["journalistic"], "risk": list(risk), "protective": ["no"]}


def about(subject):
    return {"relevance": ["strict"], "genre": ["personal"], "kind": ["own"], "subject": [subject]}


def read(*answers, by=None, post=None):
    """One reading for each set of answers, by new people unless told. None skips that reader."""
    post = post or make_post()
    readers = by or [make_user() for _ in answers]
    return [
        annotate(post, one, annotator=reader) for one, reader in zip(answers, readers, strict=True) if one
    ]


def span(kind, start, end, **more):
    return {"kind": kind, "start": start, "end": end, **more}
