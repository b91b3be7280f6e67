"""Writes data/ranker.json. After changing data or features: python -m classifier.normalizer.pretraining"""

import zlib
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import wordfreq

from classifier.normalizer.candidates import OWN_FEATURES, candidates
from classifier.normalizer.fitting import Choices, fit_ranker
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.lexicon import Lexicon
from classifier.normalizer.noise import ChatWriter
from classifier.normalizer.pairs import (
    DATA,
    EXAMPLES,
    chat_messages,
    digest_of,
    listed_pairs,
    standard_sentences,
)
from classifier.normalizer.pipeline import Normalizer
from classifier.normalizer.ranker import Ranker
from classifier.normalizer.training import FOLDS, add_choices

_UNITS = 24
_RARE_WORDS = 4000
_TRUST_IN_OWN = 12  # no built-in example has an own table, so this weight stays as it is set


def pretrain(lexicon: Lexicon) -> Ranker:
    pairs, chat, sentences = listed_pairs(), chat_messages(), standard_sentences()
    clean = [[(token, token) for token in tokens] for tokens in sentences]
    prior, choices, writer = _blank_ranker(lexicon), Choices(), ChatWriter(seed=0)
    rare = _rare_words()
    for held_out in range(FOLDS):
        others = [
            message for part in (chat, clean) for n, message in enumerate(part) if n % FOLDS != held_out
        ]
        reader = Normalizer(Knowledge(lexicon, pairs, others), prior)
        add_choices(choices, reader, chat[held_out::FOLDS], weight=3)
        add_choices(choices, reader, map(writer.elide, sentences[held_out::FOLDS]))
        rewritten = [writer.rewrite(tokens) for tokens in sentences[held_out::FOLDS]]
        add_choices(choices, reader, rewritten)
        # Words that no table holds, each after a piece of chat: listed spellings, and rare sound words.
        unseen = [pair for pair in pairs if _fold_of(pair.written) == held_out and not pair.may_stand]
        seen = [pair for pair in pairs if _fold_of(pair.written) != held_out]
        tests = [(pair.written, pair.standard) for pair in unseen] + [(w, w) for w in rare[held_out::FOLDS]]
        settings = [
            [*message[:4], (".", "."), test] for message, test in zip(rewritten * 9, tests, strict=False)
        ]
        add_choices(choices, Normalizer(Knowledge(lexicon, seen, others), prior), settings, only_last=True)
    ranker = fit_ranker(choices, prior, stiffness=1, rule_stiffness=2, steps=200)
    ranker.examples = digest_of(*EXAMPLES)
    return ranker


def _fold_of(word: str) -> int:
    return zlib.crc32(word.encode()) % FOLDS


def _rare_words() -> list[str]:
    """Mostly names, compounds and loans. A few are misspelled, which only makes the ranker more careful."""
    listed = {pair.written for pair in listed_pairs()}
    words = [
        word for word in wordfreq.top_n_list("nl", 150_000)[8_000:] if word.isalpha() and word not in listed
    ]
    sample = Random(0).sample(words, _RARE_WORDS)
    return [word.title() if number % 4 == 0 else word for number, word in enumerate(sample)]


def _blank_ranker(lexicon: Lexicon) -> Ranker:
    described = candidates("nie", Knowledge(lexicon, listed_pairs(), []), is_capital=False, is_name=False)
    random, size = np.random.default_rng(0), len(described["nie"])
    hidden, direct = random.normal(0, 0.2, (size, _UNITS)), np.zeros(size)
    hidden[:OWN_FEATURES], direct[0] = 0, _TRUST_IN_OWN
    return Ranker(hidden, np.zeros(_UNITS), random.normal(0, 0.2, _UNITS), direct, [0.0] * 4, {})


if __name__ == "__main__":
    with TemporaryDirectory() as cache:
        (DATA / "ranker.json").write_text(
            pretrain(Lexicon.load(Path(cache))).dumps() + "\n", encoding="utf-8"
        )
