"""Capitals as a set of examples uses them. Without examples, a word keeps the case that it was given."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.pairs import Message
from classifier.normalizer.tokens import capitalized, ends_sentence, is_protected, with_case_of

_CASES = (str, str.lower, lambda form: capitalized(form.lower()))


@dataclass(repr=False)
class Casing:
    lexicon: Lexicon
    names: dict[str, str]  # forms that have capitals of their own
    weights: dict[str, list[float]]  # for each clue, one for each of the cases

    @classmethod
    def fit(cls, messages: Sequence[Message], lexicon: Lexicon) -> Self:
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        casing = cls(lexicon, _names(messages), {})
        # An empty example of each case keeps the problem well-posed, however few the real ones.
        rows: list[dict[str, int]] = [{"": 1}, {}, {}]
        answers = list(range(len(_CASES)))
        for message in messages:
            tokens = [written for written, _ in message]
            forms = [w if w.lower() == s.lower() else with_case_of(w, s.lower()) for w, s in message]
            for at, clues in casing._doubts(tokens, forms):
                if (cased := [case(forms[at]) for case in _CASES]).count(message[at][1]):
                    rows.append(dict.fromkeys(clues, 1))
                    answers.append(cased.index(message[at][1]))
        vectorizer = DictVectorizer(sparse=True)
        model = LogisticRegression(C=2, fit_intercept=False, max_iter=300)
        model.fit(vectorizer.fit_transform(rows), answers)
        casing.weights = dict(zip(vectorizer.feature_names_, model.coef_.T.tolist(), strict=True))
        return casing

    def apply(self, tokens: Sequence[str], forms: list[str]) -> None:
        for at, clues in list(self._doubts(tokens, forms)):
            weights = [self.weights[clue] for clue in clues if clue in self.weights]
            scores = [sum(column) for column in zip(*weights, strict=True)]
            forms[at] = _CASES[scores.index(max(scores))](forms[at])
        for at, form in enumerate(forms):
            if form != tokens[at] or form.islower():
                forms[at] = self.names.get(form.lower(), form)

    def _doubts(self, tokens: Sequence[str], forms: list[str]) -> Iterator[tuple[int, list[str]]]:
        """The words whose case may be wrong, each with what tells."""
        opening, before, is_first = "", "^", True
        for at, (token, form) in enumerate(zip(tokens, forms, strict=True)):
            after_word = before[-1].isalpha() and before[0].isalpha()
            if (
                form[:1].isalpha()
                and (is_first or not after_word or not token.islower())
                and not is_protected(token)
            ):
                shape = (
                    "lower"
                    if token.islower()
                    else "title"
                    if token.istitle()
                    else "upper"
                    if token.isupper()
                    else "mixed"
                )
                place = "first" if is_first else "next" if ends_sentence(before) else "within"
                previous = "word" if after_word else "@" if before[0] == "@" else before[:3]
                entry = self.lexicon[form.lower().partition(" ")[0]]
                kind = f"{entry.in_dictionary} {entry.is_name} {min(int(entry.zipf), 5)}"
                details = (
                    "", previous, kind, form.lower(), f"opening {opening}", f"changed {token != form}",
                    f"length {min(len(token), 4)}",
                    f"run {before.isupper()} {''.join(tokens[at + 1 : at + 2]).isupper()}",
                )  # fmt: skip
                yield (
                    at,
                    ["", f"{shape} {form.lower()}", *(f"{shape} {place} {detail}" for detail in details)],
                )
                opening, is_first = opening or shape, is_first and token == "RT"
            before = token


def _names(messages: Sequence[Message]) -> dict[str, str]:
    """Forms that got their capitals from the annotator, inside a sentence, and mostly have them."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    given = set()
    for message in messages:
        for at, (written, form) in enumerate(message):
            if form[1:] != form[1:].lower() or (at and not ends_sentence(message[at - 1][0])):
                uses[form.lower()][form] += 1
                if written != form:
                    given.add(form)
    usual = (forms.most_common(1)[0][0] for forms in uses.values())
    return {form.lower(): form for form in usual if form in given and form != form.lower()}
