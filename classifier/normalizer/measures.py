"""The thesis's measures of a normalization, and the error reduction rate of MultiLexNorm."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from classifier.normalizer.pairs import Message


@dataclass(frozen=True)
class Measures:
    error_reduction: float  # 0 for leaving all tokens alone, 1 for getting all right
    word_error_rate: float
    bleu: float
    precision: float  # of the changed tokens
    recall: float
    missed: Counter[str]  # the letter edits that were still to be made


def measure(
    gold: Sequence[Message], predicted: Sequence[Sequence[str]], *, ignore_case: bool = False
) -> Measures:
    fold = str.lower if ignore_case else str
    messages = [
        [
            (fold(written), fold(right), fold(form))
            for (written, right), form in zip(message, forms, strict=True)
        ]
        for message, forms in zip(gold, predicted, strict=True)
    ]
    tokens = [token for message in messages for token in message]
    needed = sum(written != right for written, right, _ in tokens)
    changed = sum(written != form for written, _, form in tokens)
    mended = sum(written != right == form for written, right, form in tokens)
    wrong = [(form, right) for _, right, form in tokens if form != right]
    texts = [[" ".join(token[side] for token in message).split() for side in (1, 2)] for message in messages]
    return Measures(
        error_reduction=1 - len(wrong) / max(needed, 1),
        word_error_rate=sum(Levenshtein.distance(*text) for text in texts)
        / sum(len(text[0]) for text in texts),
        bleu=_bleu(texts),
        precision=mended / max(changed, 1),
        recall=mended / max(needed, 1),
        missed=Counter(kind for form, right in wrong for kind in _letter_edits(form, right)),
    )


def _bleu(texts: list[list[list[str]]]) -> float:
    def ngrams(words: list[str], size: int) -> Counter[tuple[str, ...]]:
        return Counter(tuple(words[at : at + size]) for at in range(len(words) - size + 1))

    precisions = [
        sum((ngrams(right, size) & ngrams(given, size)).total() for right, given in texts)
        / max(sum(ngrams(given, size).total() for _, given in texts), 1)
        for size in range(1, 5)
    ]
    shortness = sum(len(right) for right, _ in texts) / sum(len(given) for _, given in texts)
    return min(math.exp(1 - shortness), 1) * math.prod(precisions) ** 0.25


def _letter_edits(form: str, right: str) -> list[str]:
    swaps = []
    for at in range(min(len(form), len(right)) - 1):
        if form[at] != right[at] and form[at : at + 2] == right[at : at + 2][::-1]:
            form = form[:at] + right[at : at + 2] + form[at + 2 :]
            swaps.append("transpose")
    return swaps + [edit.tag for edit in Levenshtein.editops(form, right)]
