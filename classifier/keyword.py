"""The baseline that any model must beat: does the post name suicide?"""

import re
from collections.abc import Sequence

import numpy as np

_KEYWORDS = {"nl": "zelfmoord|zelfdoding", "en": "suicid"}


def keyword_scores(texts: Sequence[str], language: str) -> np.ndarray:
    keyword = re.compile(_KEYWORDS[language], re.IGNORECASE)
    return np.array([keyword.search(text) is not None for text in texts], dtype=float)
