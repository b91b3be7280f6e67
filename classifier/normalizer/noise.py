"""Rewrites standard Dutch as chat, which gives the ranker far more settings than written examples could."""

import re
from collections import defaultdict
from random import Random

from classifier.normalizer.pairs import Message, listed_pairs
from classifier.normalizer.tokens import with_case_of

# A writer has some of these habits: a pattern, what it becomes, and how often.
_HABITS = [
    (re.compile(pattern), replacement, share)
    for pattern, replacement, share in (
        (r"(?<=..[^aeiou])en$", "e", 0.9),
        (r"(?<=..[^aeiou])en$", "e", 0.6),
        (r"(?<=..[^aeiou])en$", "n", 0.3),
        ("ij", "y", 0.8),
        ("cht", "gt", 0.7),
        ("^h(?=[aeiou])", "", 0.15),
        ("^ge(?=....)", "g", 0.2),
        ("(?<=...)d$", "t", 0.15),
        ("(?<=..[sgh])t$", "", 0.2),
        (r"([aeiou])(?=[^aeiou]*$)", r"\1\1\1\1", 0.04),
        (r"(.)$", r"\1\1\1", 0.04),
        (r"(.)$", r"\1\1", 0.05),
        (r"(?<=..)([^aeiou])\1", r"\1", 0.15),
        (r"(?<=...)e(?=[lrn].)", "", 0.15),
        (r"(?<=...)(.)(.)(?=..)", r"\2\1", 0.03),
    )
]
_ELISIONS = {"het": "'t", "Het": "'t", "een": "'n", "hem": "'m", "mijn": "m'n", "Mijn": "M'n", "haar": "d'r"}
_CONSONANTS = "bdfghklmprstvwz"
_USUAL_SPELLINGS = 3  # the first ones of an entry in pairs.txt


class ChatWriter:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._spellings = defaultdict(list)
        for pair in listed_pairs():
            if " " not in pair.written:
                self._spellings[pair.standard].append(pair.written)

    def elide(self, tokens: list[str]) -> Message:
        """Careful writing has short forms too, and there they are right as they stand."""
        kept = (_ELISIONS.get(token, token) if self._random.random() < 0.3 else token for token in tokens)
        return [(token, token) for token in kept]

    def rewrite(self, tokens: list[str]) -> Message:
        random = self._random
        habits, haste = random.sample(_HABITS, 6), random.uniform(0.1, 0.6)
        tokens = (
            [tokens[0].lower(), *tokens[1 : -1 if random.random() < 0.5 else None]]
            if random.random() < 0.7
            else tokens
        )
        message: Message = []
        is_run_on = False
        for token in tokens:
            glued = f"{message[-1][1]} {token}" if message else ""
            if glued.lower() in self._spellings and random.random() < haste:
                message.pop()
                token = glued
            elif message and message[-1][1] == "ik" and token[0] in _CONSONANTS and random.random() < haste:
                message[-1] = "k" + token, glued
                continue
            elif glued.replace(" ", "").isalpha() and random.random() < (0.3 if is_run_on else 0.006):
                message[-1], is_run_on = (message[-1][0] + token, glued), True
                continue
            word, is_run_on = token.lower(), False
            if (spellings := self._spellings.get(word)) and (" " in word or random.random() < haste):
                word = random.choice(spellings if random.random() < 0.25 else spellings[:_USUAL_SPELLINGS])
            elif token.islower():
                for pattern, replacement, share in habits:
                    if random.random() < share:
                        word = pattern.sub(replacement, word, count=1)
            message.append((token if word == token.lower() else with_case_of(token, word), token))
        return message
