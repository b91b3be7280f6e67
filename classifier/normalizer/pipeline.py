"""The cascade, from text to edits."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

from classifier.normalizer.candidates import candidates
from classifier.normalizer.edits import Edit, apply_edits
from classifier.normalizer.joins import Joiner
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.pairs import DATA, Message, chat_messages, listed_pairs, standard_sentences
from classifier.normalizer.ranker import Ranker
from classifier.normalizer.tokens import TOKEN, ends_sentence, fold, is_protected, with_case_of
from classifier.normalizer.words import EDGE_FORM, Word, form_of, noise_around

_OUT_OF_REACH = 6  # no setting makes up for a score this far behind
_CAUTION = 0.3  # a change must beat the written word by this much
_REMEMBERED_WORDS = 50_000


def built_in_messages() -> list[Message]:
    return chat_messages() + [[(token, token) for token in tokens] for tokens in standard_sentences()]


def is_name_at(tokens: Sequence[str], at: int) -> bool:
    return at > 0 and tokens[at].istitle() and not ends_sentence(tokens[at - 1])


class Normalizer:
    def __init__(self, knowledge: Knowledge, ranker: Ranker) -> None:
        self.knowledge, self.ranker = knowledge, ranker
        self._joiner = Joiner(knowledge)
        self.word = lru_cache(_REMEMBERED_WORDS)(self._word)

    @classmethod
    def load(cls, cache: Path) -> Self:
        """The built-in normalizer. The first call ever compiles the lexicon into `cache`."""
        knowledge = Knowledge(Lexicon.load(cache), listed_pairs(), built_in_messages())
        return cls(knowledge, Ranker.loads((DATA / "ranker.json").read_text(encoding="utf-8")))

    def normalize(self, text: str) -> str:
        return apply_edits(text, self.edits(text))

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
        """A form for each token. It may hold spaces; if it is empty, the token is joined to the one before."""
        words, forms, language = self.words(tokens), list(tokens), self.knowledge.language
        noisy = [word.is_noisy for word in words]
        form = EDGE_FORM
        for at, word in enumerate(words):
            before, form = form, word.forms[0]
            if len(word.forms) > 1:
                after = words[at + 1].forms[0] if at + 1 < len(words) else EDGE_FORM
                scores = self.ranker.in_context(word.forms, before, after, noise_around(noisy, at), language)
                form = word.forms[scores.index(max(scores))]
            if form.text != word.folded and not (word.may_be_foreign and _is_amid_foreign(words, at)):
                forms[at] = with_case_of(tokens[at], form.text)
        self._joiner.join(tokens, [word.folded for word in words], forms)
        return forms

    def words(self, tokens: Sequence[str]) -> list[Word]:
        word = self.word
        return [
            word(token) if token.islower() or not is_name_at(tokens, at) else word(token, True)
            for at, token in enumerate(tokens)
        ]

    def described(self, token: str, is_name: bool) -> dict[str, list[float]]:
        folded = _readable(token)
        if is_protected(token) or (is_name and len(token) == 1):  # plan B
            return {folded: []}
        return candidates(folded, self.knowledge, is_capital=token[0].isupper(), is_name=is_name)

    def _word(self, token: str, is_name: bool = False) -> Word:
        folded, lexicon = _readable(token), self.knowledge.lexicon
        described = self.described(token, is_name)
        scores = self.ranker.scores(list(described.values())) if len(described) > 1 else [0.0]
        scores[0] += _CAUTION
        # What a rule adds in any setting counts in choosing which forms are within reach.
        rules = self.ranker.rules
        usual = {
            text: score + rules.get(f"{folded}>{text}", {}).get("", 0)
            for text, score in zip(described, scores, strict=True)
        }
        floor = max(usual.values()) - _OUT_OF_REACH
        forms = [
            form_of(folded, text, score, lexicon)
            for text, score in zip(described, scores, strict=True)
            if usual[text] > floor
        ]
        forms.sort(key=lambda form: -usual[form.text])
        entry = lexicon[folded]
        is_changed = self.knowledge.usual_form(folded) != folded
        is_unknown = folded.isalpha() and entry.zipf < 2.5 and not (entry.is_foreign or token.istitle())
        is_noisy = not entry.in_dictionary and (is_changed or is_unknown)
        return Word(folded, forms, is_noisy, entry.is_foreign and not is_changed, entry.foreign_zipf >= 4)


def _readable(token: str) -> str:
    """The lexicon cannot look up half of an emoji."""
    return fold(token) if token.isascii() else fold(token).encode(errors="replace").decode()


def _is_amid_foreign(words: list[Word], at: int) -> bool:
    nearby = words[max(at - 3, 0) : at] + words[at + 1 : at + 4]
    return sum(word.is_foreign for word in nearby) >= 2
