"""What examples teach by counting: token and phrase tables, the character model and the language model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from rapidfuzz.distance import Prefix

from classifier.normalizer.characters import CharacterModel
from classifier.normalizer.language import LanguageModel
from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.negation import negations
from classifier.normalizer.pairs import Message, Pair, joined
from classifier.normalizer.tokens import LONGEST_WORD, fold, is_protected

Table = dict[str, Counter[str]]  # how often each spelling had each form, itself included


def tabulate(messages: Iterable[Message]) -> Table:
    table: Table = defaultdict(Counter)
    for message in messages:
        for written, standard in joined(message):
            table[fold(written)][fold(standard)] += 1
    return dict(table)


class Knowledge:
    def __init__(
        self,
        lexicon: Lexicon,
        pairs: Sequence[Pair],
        messages: Sequence[Message],
        own: Sequence[Message] = (),
    ) -> None:
        """`pairs` and `messages` are built in. `own` messages have a table apart, and the last word."""
        self.lexicon, self.pairs, self.messages, self.own_messages = lexicon, pairs, messages, own
        self.listed, self.own = tabulate(messages), tabulate(own)
        for written, standard, may_stand in pairs:
            forms = self.listed.setdefault(written, Counter())
            forms[standard] += 1
            if may_stand:
                forms[written] += 1

    def with_own(self, messages: Sequence[Message]) -> "Knowledge":
        return Knowledge(self.lexicon, self.pairs, self.messages, messages)

    def usual_form(self, word: str) -> str:
        forms = self.own.get(word) or self.listed.get(word)
        return max(forms, key=lambda form: (forms[form], form == word)) if forms else word

    @cached_property
    def changes(self) -> list[tuple[str, str]]:
        return [
            (written, standard)
            for table in (self.listed, self.own)
            for written, forms in table.items()
            for standard in forms
            if standard != written and len(written) <= LONGEST_WORD and not is_protected(written)
        ]

    @cached_property
    def phrases(self) -> dict[tuple[str, ...], str]:
        """Runs of tokens that are replaced together more often than they are left apart."""
        runs = {tuple(written.split()): written for written, _ in self.changes if " " in written}
        sizes = {len(run) for run in runs}
        apart = Counter(
            tuple(words[at : at + size])
            for words in ([fold(written) for written, _ in joined(message)] for message in self.own_messages)
            for size in sizes
            for at in range(len(words) - size + 1)
        )
        return {
            run: form
            for run, written in runs.items()
            if (self.own.get(written) or self.listed[written]).total() > apart[run]
            and negations(form := self.usual_form(written)) == negations(self._spelled_out(run, form))
        }

    def _spelled_out(self, run: tuple[str, ...], form: str) -> str:
        """A listed phrase settles what its doubtful first word means: "gn zin"."""
        return form if form in self.listed.get(" ".join(run), ()) else " ".join(run)

    @cached_property
    def endings(self) -> dict[str, list[str]]:
        """How several words had their ending replaced, the commonest ways first."""
        stems = ((Prefix.similarity(*change), *change) for change in self.changes)
        counts = Counter((written[size:], standard[size:]) for size, written, standard in stems if size > 2)
        endings = defaultdict(list)
        for (old, new), count in counts.most_common():
            if count > 1 and old:
                endings[old].append(new)
        return dict(endings)

    @cached_property
    def characters(self) -> CharacterModel:
        return CharacterModel(self.changes, self.lexicon)

    @cached_property
    def language(self) -> LanguageModel:
        messages = (*self.messages, *self.own_messages)
        return LanguageModel(fold(" ".join(standard for _, standard in message)) for message in messages)
