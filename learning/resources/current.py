from django.conf import settings

from classifier.thesis.features.resources import Resources
from learning.resources.models import Entry, Proposal, Resource


def current_resources(language: str) -> Resources:
    """What the centre has uploaded and accepted; nothing for posts in another language than its own."""
    if language != settings.POST_LANGUAGE:
        return Resources()
    accepted = Proposal.objects.filter(state=Proposal.State.ACCEPTED).values_list("phrase", flat=True)
    lexicon = Entry.objects.filter(resource__kind=Resource.Kind.LEXICON).values_list("text", "polarity")
    return Resources(
        background=_texts(Resource.Kind.BACKGROUND),
        transcripts=_texts(Resource.Kind.TRANSCRIPTS),
        terms=sorted({*_texts(Resource.Kind.TERMS), *accepted}),
        lexicon=[(word, polarity or 0) for word, polarity in lexicon],
    )


def _texts(kind: Resource.Kind) -> list[str]:
    return list(dict.fromkeys(Entry.objects.filter(resource__kind=kind).values_list("text", flat=True)))
