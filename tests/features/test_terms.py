import random

import numpy as np
import pytest
from scipy.stats import power_divergence

from classifier.thesis.features.termhood import c_values, extract_terms, log_likelihood
from classifier.thesis.features.terms import WINDOW, TermIndex, as_terms
from classifier.thesis.features.tokens import Tokens


def matches(texts, phrases):
    """By text: exact, local and global for each term."""
    found = TermIndex(Tokens(texts, "nl")).matches(as_terms(phrases, "nl")).matrix.toarray()
    return found.reshape(len(texts), 3, -1).transpose(0, 2, 1).astype(int).tolist()


def test_a_term_matches_in_order_nearby_or_anywhere():
    texts = [
        "Ik heb concrete plannen.",
        "Mijn plan is nog niet concreet.",
        "Een plan voor tuin, huis, keuken, zolder en kelder is concreet",
        "Een plan",
    ]
    assert matches(texts, ["concreet plan"]) == [[[1, 1, 1]], [[0, 1, 1]], [[0, 0, 1]], [[0, 0, 0]]]


def test_a_term_matches_its_inflections():
    found = matches(
        ["suïcidale gedachten", "depressieve periodes"], ["suïcidaal gedachte", "depressief periode"]
    )
    assert [[exact for exact, _, _ in text] for text in found] == [[1, 0], [0, 1]]


def test_matching_agrees_with_a_plain_search():
    chance, words = random.Random(0), ["kat", "hond", "muis", "vis", "paard", "koe"]
    texts = [chance.choices(words, k=chance.randrange(12)) for _ in range(150)]
    terms = [["kat"], ["kat", "hond"], ["vis", "vis"], ["muis", "koe", "kat"]]

    def holds(part, term):
        return all(part.count(word) >= term.count(word) for word in term)

    expected = [
        [
            [
                any(text[i : i + len(term)] == term for i in range(len(text))),
                any(holds(text[i : i + WINDOW], term) for i in range(len(text))),
                holds(text, term),
            ]
            for term in terms
        ]
        for text in texts
    ]
    assert matches([" de ".join(text) for text in texts], [" ".join(term) for term in terms]) == expected


def test_terms_are_seen_three_times_and_are_no_names_foreign_words_or_clauses():
    thrice = [
        "Ik heb donkere gedachten.",
        "Een einde aan mijn leven, dat is het.",
        "Ik was bij dokter Verhulst.",
        "Het is broken dreams.",
        "En mama zei dat.",
    ]
    found = extract_terms([*thrice * 3, *["Wat een zware nacht."] * 2, "Die donkere gedachte."], "nl")
    assert {term.phrase: term.sightings for term in found} == {
        "donkere gedachten": 4,
        "einde aan mijn leven": 3,
    }


def test_everyday_phrases_are_no_terms():
    filler = ["en dan is het ook wel zo dat we er niet bij zijn"] * 400
    found = extract_terms([*["Een nieuw jaar.", "Een suïcidale crisis."] * 3, *filler], "nl")
    assert [term.phrase for term in found] == ["suicidale crisis"]


def test_log_likelihood_is_the_g_test_with_a_sign():
    common, rare = log_likelihood(np.array([30, 2]), 1000, np.array([0.01, 0.01]))
    assert common == pytest.approx(power_divergence([30, 970], [10, 990], lambda_=0).statistic)
    assert rare < 0


def test_c_value_discounts_a_term_that_lives_inside_longer_ones():
    values = c_values({(1, 2): 10, (1, 2, 3): 4, (0, 1, 2): 6, (2, 3): 4})
    assert values == pytest.approx(
        {(1, 2): 5, (1, 2, 3): 4 * np.log2(3), (0, 1, 2): 6 * np.log2(3), (2, 3): 0}
    )
