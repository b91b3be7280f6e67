"""The forms that a word might have, each described by numbers for the ranker."""

import math
import re
from collections import Counter, defaultdict

from rapidfuzz.distance import OSA

from classifier.normalizer.disguises import unmasked
from classifier.normalizer.knowledge import Knowledge
from classifier.normalizer.lexicon import Entry, Lexicon
from classifier.normalizer.negation import is_safe_guess, keeps_negation
from classifier.normalizer.spelling import consonants, cut_repeats, deletions, sound, unstretched
from classifier.normalizer.tokens import LONGEST_WORD

SOURCES = (
    "cut",
    "unstretched",
    "rewritten",
    "best_rewritten",
    "sound",
    "consonants",
    "slip",
    "split",
    "ending",
    "glued",
    "short_ending",
    "long_ending",
)
OWN_FEATURES = 3  # the first ones come from the own table, and the very first is the form's share in it
_GUESSABLE = re.compile(
    r"(?!(?:[hw]?[aeiou]+h+)+[aeiou]*$|[xo]+$)'?[^\W\d_](?:[^\W\d_]|['8])+"
)  # not hahaha or xoxo
_LONGEST_READ = 8
_GLUED = {"k": "ik", "t": "het"}
_NOTHING: Counter[str] = Counter()

Clues = dict[str, dict[str, float]]  # for each form, the sources that gave it


def candidates(word: str, known: Knowledge, *, is_capital: bool, is_name: bool) -> dict[str, list[float]]:
    """The word itself comes first, unless it is a disguise. A name is changed only by an example."""
    lexicon, entry = known.lexicon, known.lexicon[word[: LONGEST_WORD + 1]]
    listed, own = known.listed.get(word, _NOTHING), known.own.get(word, _NOTHING)
    if entry.is_settled and not (listed or own or (word[-1] == "e" and lexicon.is_target(word + "n"))):
        return {word: []}
    clues: Clues = {form: {} for form in (word, *own, *listed) if form == word or keeps_negation(word, form)}
    short = cut_repeats(word)
    if len(clues) == 1 and len(short) <= LONGEST_WORD:
        if not own and (plain := unmasked(word, lexicon)):
            return {plain: []}
        if _GUESSABLE.fullmatch(short):
            for form, sources in _guesses(word, short, entry, known, is_name).items():
                if form != word and is_safe_guess(short, form) and not _parts_compound(form, lexicon):
                    clues[form] = sources
    if len(clues) == 1:
        return {word: []}

    trust = 2 if entry.in_dictionary else 0.3  # one example does not overturn a dictionary word
    about_word = [
        math.log1p(listed.total()) / 2, bool(listed),
        entry.zipf / 4, entry.zipf == 0, entry.in_dictionary, entry.is_name, entry.is_foreign,
        entry.foreign_zipf / 4, min(len(short), 14) / 7, len(short) < 4, short != word, is_capital, is_name,
        not entry.in_dictionary and _is_compound(short, lexicon),
    ]  # fmt: skip
    described = {}
    for form, sources in clues.items():
        parts = [lexicon[part] for part in form.split()]
        described[form] = [
            own[form] / (own.total() + trust), math.log1p(own[form]), math.log1p(own.total()),
            listed[form] / (listed.total() + 0.5), math.log1p(listed[form]) / 2, form in listed,
            form == word, min(part.zipf for part in parts) / 4, all(part.in_dictionary for part in parts),
            len(parts) - 1, min(OSA.distance(short, form), 6) / 2, form[0] == word[0], form[-1] == word[-1],
            sources.get("cost", 0) / 4, *(source in sources for source in SOURCES), *about_word,
        ]  # fmt: skip
    return described


def _guesses(word: str, short: str, entry: Entry, known: Knowledge, is_name: bool) -> Clues:
    lexicon = known.lexicon
    clues: Clues = defaultdict(dict)

    def offer(source: str, form: str) -> dict[str, float]:
        # The second token pass: a guess may itself be a chat spelling.
        parts = (part if lexicon[part].in_dictionary else known.usual_form(part) for part in form.split())
        sources = clues[" ".join(parts)]
        sources[source] = 1
        return sources

    if short == word and (is_name or (entry.is_foreign and entry.foreign_zipf > 4)):
        return clues
    if word.endswith("e") and lexicon.is_target(word + "n"):
        offer("ending", word + "n")
    if short == word and entry.is_settled:
        return clues
    if short != word:
        offer("cut", short)
    plain = [
        form
        for form in unstretched(short)
        if lexicon[form].zipf > 2.5 or form in known.listed or form in known.own
    ]
    for form in plain:
        offer("unstretched", form)
    if plain and short != word:  # stretching explains it
        return clues
    if short[0] in _GLUED and len(short) > 3:
        for rest in (short[1:].lstrip("'"), *lexicon.similar("~" + sound(short[1:]))[:1]):
            if lexicon[rest].zipf > 3:
                offer("glued", f"{_GLUED[short[0]]} {rest}")
    for size in range(1, min(len(short) - 2, 5)):
        for ending in known.endings.get(short[-size:], ())[:2]:
            if lexicon.is_target(short[:-size] + ending):
                offer("long_ending" if size > 1 else "short_ending", short[:-size] + ending)
    # The character model is the dearest step. A long word has few neighbours, and the steps below find them.
    is_worth_reading = len(short) <= _LONGEST_READ and not (
        short + "n" in clues or entry.is_foreign or entry.is_name
    )
    for rank, (form, cost) in enumerate(known.characters.readings(short).items() if is_worth_reading else ()):
        offer("rewritten" if rank else "best_rewritten", form).setdefault("cost", cost)
    for form in lexicon.similar("~" + sound(short))[:2]:
        offer("sound", form)
    for form in lexicon.similar("+" + consonants(short))[:2]:
        if len(form) > len(short):
            offer("consonants", form)
    if len(short) > 4 and not entry.is_foreign:
        near = {form for rest in deletions(short) for form in lexicon.similar("-" + rest)}
        slips = sorted((-lexicon[form].zipf, form) for form in near if OSA.distance(short, form) == 1)
        for _, form in slips[:2]:
            offer("slip", form)
        if not entry.in_dictionary and (split := _split(short, lexicon)):
            offer("split", split)
    return clues


def _split(word: str, lexicon: Lexicon) -> str:
    """The fewest common words that were typed without spaces."""
    best: dict[int, tuple[float, str]] = {0: (0, "")}
    for start in range(len(word) - 1):
        if start in best:
            for end in range(start + 2, len(word) + (start > 0)):
                part = word[start:end]
                if lexicon.best_ending(part) < 4.3:
                    break
                if lexicon[part].zipf >= (4.3 if len(part) > 3 else 5.5):
                    path = best[start][0] + 9 - lexicon[part].zipf, f"{best[start][1]} {part}"
                    best[end] = min(best.get(end, path), path)
    return best[len(word)][1].strip() if len(word) in best else ""


def _parts_compound(form: str, lexicon: Lexicon) -> bool:
    """Dutch glues nouns together freely, so only a function word shows that a space is missing."""
    return " " in form and all(lexicon[part].zipf < 5.8 for part in form.split())


def _is_compound(word: str, lexicon: Lexicon) -> bool:
    return any(
        lexicon.is_target(word[at:]) and lexicon.is_target(word[:at].removesuffix("s"))
        for at in range(3, len(word) - 3)
    )
