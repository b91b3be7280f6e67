import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import User
from annotation.models import Post
from annotation.spelling.models import Correction
from annotation.spelling.normalizing import normalizer
from annotation.work.doorbell import ring
from classifier.normalizer.tokens import TOKEN, fold, is_protected

MOST_WORDS = 6
_WORDS = re.compile(rf"[\w'’-]+(?: [\w'’-]+){{0,{MOST_WORDS - 1}}}")


def places_of(words: str, text: str) -> list[tuple[int, int]]:
    """Where these whole words stand in the text, in any case. Links and handles are no words."""
    wanted = TOKEN.findall(fold(words))
    tokens = list(TOKEN.finditer(text))
    found = ["" if is_protected(token[0]) else fold(token[0]) for token in tokens]
    places = [
        (tokens[at].start(), tokens[at + len(wanted) - 1].end())
        for at in range(len(tokens))
        if wanted and found[at : at + len(wanted)] == wanted
    ]
    return [(start, end) for start, end in places if end - start <= len(words)]


def check_correction(written: str, standard: str) -> None:
    from classifier.normalizer.corrections import respects_negation

    if standard == written:
        return
    if not _WORDS.fullmatch(standard):
        raise ValidationError(_("Give at most %d words, without punctuation.") % MOST_WORDS)
    if not respects_negation(written, standard, normalizer(0).knowledge.lexicon):
        raise ValidationError(_("A correction may not add or remove a negation."))


def correct_spelling(*, post: Post, start: int, end: int, standard: str, staff_member: User) -> Correction:
    check_correction(post.text[start:end], standard)
    correction = Correction.objects.create(
        post=post, start=start, end=end, standard=standard, staff_member=staff_member
    )
    ring("triage.search.tasks.index_posts")
    return correction
