"""The cascade, from text to edits."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Self

from classifier.cache import CACHE
from classifier.memo import Memo
from classifier.normalizer.candidates import candidates
from classifier.normalizer.casing import Casing
from classifier.normalizer.corrections import Correction, Corrections
from classifier.normalizer.edits import Edit, apply_edits
from classifier.normalizer.joins import Joiner
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.pairs import DATA, Message, chat_messages, listed_pairs, standard_sentences
from classifier.normalizer.ranker import Ranker
from classifier.normalizer.tokens import TOKEN, ends_sentence, fold, is_protected, with_case_of
from classifier.normalizer.words import EDGE_FORM, Form, Word, form_of, noise_around

_OUT_OF_REACH = 5  # no setting makes up for a score this far behind


def built_in_messages() -> list[Message]:
    return chat_messages() + [[(token, token) for token in tokens] for tokens in standard_sentences()]


def is_name_at(tokens: Sequence[str], at: int) -> bool:
    return at > 0 and tokens[at].istitle() and not ends_sentence(tokens[at - 1])


class Normalizer:
    edition = 0  # names the corrections that it was taught

    def __init__(
        self,
        knowledge: Knowledge,
        ranker: Ranker,
        casing: Casing | None = None,
        corrections: Corrections | None = None,
    ) -> None:
        self.knowledge, self.ranker, self.casing = knowledge, ranker, casing
        self._corrections = corrections
        self._joiner = Joiner(knowledge)
        self.known_words, self._names = Memo(self._word), Memo(partial(self._word, is_name=True))

    @classmethod
    def load(cls, folder: Path) -> Self:
        """The built-in normalizer. The first call ever compiles the lexicon into the folder."""
        knowledge = Knowledge(Lexicon.load(folder), listed_pairs(), built_in_messages())
        return cls(knowledge, Ranker.loads((DATA / "ranker.json").read_text(encoding="utf-8")))

    def corrected(self, corrections: Sequence[Correction], edition: int = 0) -> Self:
        """The built-in normalizer, taught these corrections, the oldest first."""
        taught = Corrections(corrections, self.knowledge)
        normalizer = type(self)(self.knowledge.with_own(taught.messages), self.ranker, corrections=taught)
        normalizer.edition = edition
        return normalizer

    def normalize(self, text: str) -> str:
        return apply_edits(text, self.edits(text))

    def normalize_all(self, texts: Sequence[str]) -> list[str]:
        return [self.normalize(text) for text in texts]

    def edits(self, text: str) -> list[Edit]:
        edits: list[Edit] = []
        offset = 0
        for line in text.split("\n"):
            tokens = TOKEN.findall(line)
            end = offset
            for token, form in zip(tokens, self.normalize_tokens(tokens), strict=True):
                start = text.index(token, end)
                end = start + len(token)
                if not form:
                    edits[-1] = edits[-1]._replace(end=end)
                elif form != token:
                    edits.append(Edit(start, end, form))
            offset += len(line) + 1
        return edits

    def normalize_tokens(self, tokens: Sequence[str]) -> list[str]:
        """A form for each token. It may hold spaces; an empty one joins its token to the one before."""
        words, forms, language = self.words(tokens), list(tokens), self.knowledge.language
        noisy = [word.is_noisy for word in words]
        is_foreign = sum(word.is_foreign for word in words) > max(len(words) / 3, 1)
        form = EDGE_FORM
        for at, word in enumerate(words):
            before, form = form, word.forms[0]
            if len(word.forms) > 1:
                after = words[at + 1].forms[0] if at + 1 < len(words) else EDGE_FORM
                scores = self.ranker.in_context(word.forms, before, after, noise_around(noisy, at), language)
                form = word.forms[scores.index(max(scores))]
            if form.text != word.folded and not _is_foreign_here(words, at, is_foreign):
                forms[at] = with_case_of(tokens[at], form.text)
        folded = [word.folded for word in words]
        if self._corrections:
            for at, text in self._corrections.find(folded).items():
                forms[at] = tokens[at] if text == folded[at] else with_case_of(tokens[at], text)
        self._joiner.join(tokens, folded, forms)
        if self.casing:
            self.casing.apply(tokens, forms)
        return forms

    def words(self, tokens: Sequence[str]) -> list[Word]:
        words, names = self.known_words, self._names
        return [
            words[token] if token.islower() or not is_name_at(tokens, at) else names[token]
            for at, token in enumerate(tokens)
        ]

    def described(self, token: str, is_name: bool) -> dict[str, list[float]]:
        if is_protected(token) or (is_name and len(token) == 1):  # plan B
            return {fold(token): []}
        return candidates(fold(token), self.knowledge, is_capital=token[0].isupper(), is_name=is_name)

    def _word(self, token: str, is_name: bool = False) -> Word:
        folded = fold(token)
        forms = self._forms(folded, self.described(token, is_name))
        entry = self.knowledge.lexicon[folded]
        is_changed = self.knowledge.usual_form(folded) != folded
        is_unknown = entry.zipf < 2.5 and folded.isalpha() and not (entry.is_foreign or token.istitle())
        is_noisy = not entry.in_dictionary and (is_changed or is_unknown)
        return Word(folded, forms, is_noisy, entry.is_foreign and not is_changed, entry.foreign_zipf)

    def _forms(self, word: str, described: dict[str, list[float]]) -> list[Form]:
        """Those that could win in some setting, the likeliest first."""
        lexicon = self.knowledge.lexicon
        if len(described) == 1:
            return [form_of(word, text, 0, lexicon) for text in described]
        scores = dict(zip(described, self.ranker.scores(list(described.values())), strict=True))
        scores[word] += self.ranker.caution
        usual = {text: score + self.ranker.in_any_setting(word, text) for text, score in scores.items()}
        ranked = sorted(usual, key=usual.__getitem__, reverse=True)
        floor = usual[ranked[0]] - _OUT_OF_REACH
        return [form_of(word, text, scores[text], lexicon) for text in ranked if usual[text] > floor]


@cache
def built_in() -> Normalizer:
    """The one that a process shares."""
    return Normalizer.load(CACHE)


def normalize_if(is_wanted: bool) -> Callable[[Sequence[str]], list[str]] | None:
    return built_in().normalize_all if is_wanted else None


def _is_foreign_here(words: list[Word], at: int, in_foreign_line: bool) -> bool:
    """Whether a word such as "so" or "an" is not Dutch chat at all."""
    if in_foreign_line:
        return words[at].foreign_zipf > 0
    nearby = words[max(at - 3, 0) : at] + words[at + 1 : at + 4]
    return words[at].foreign_zipf >= 4 and sum(word.is_foreign for word in nearby) >= 2
