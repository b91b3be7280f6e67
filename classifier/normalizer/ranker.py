"""Scores a word's forms: a small network judges each by itself, and linear weights add its setting."""

import json
from dataclasses import dataclass
from operator import mul
from typing import Self

import numpy as np

from classifier.normalizer.language import LanguageModel
from classifier.normalizer.words import Form, fit, rule_for, setting


@dataclass(repr=False)
class Ranker:
    hidden: np.ndarray  # (features, units)
    bias: np.ndarray
    output: np.ndarray
    direct: np.ndarray  # straight from the features
    fit: list[float]
    rules: dict[str, dict[str, float]]
    caution: float = 0.3  # a change must beat the written word by this much
    examples: str = ""  # a digest of what it was trained on

    def scores(self, features: list[list[float]]) -> list[float]:
        rows = np.array(features)
        return (np.tanh(rows @ self.hidden + self.bias) @ self.output + rows @ self.direct).tolist()

    def in_any_setting(self, word: str, form: str) -> float:
        return self.rules.get(rule_for(word, form), {}).get("", 0)

    def in_context(
        self, forms: list[Form], before: Form, after: Form, noise: float, language: LanguageModel
    ) -> list[float]:
        clues, scores = setting(before, after, noise), []
        for form in forms:
            score = form.score + sum(map(mul, self.fit, fit(form, before, after, noise, language)))
            for rule in form.rules:
                if weights := self.rules.get(rule):
                    for clue, value in clues:
                        if clue in weights:
                            score += weights[clue] * value
            scores.append(score)
        return scores

    def dumps(self) -> str:
        return json.dumps(vars(self), default=lambda array: array.round(4).tolist(), ensure_ascii=False)

    @classmethod
    def loads(cls, text: str) -> Self:
        state = json.loads(text)
        return cls(**state | {name: np.array(state[name]) for name in ("hidden", "bias", "output", "direct")})
