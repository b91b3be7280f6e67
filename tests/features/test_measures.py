from math import log

import pytest

from classifier.layers import clean
from classifier.sampling import length_matched
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.entities import names_in
from classifier.thesis.features.polarity import emoticon_scores
from classifier.thesis.features.words import PARTS_OF_SPEECH, table


def measures(text, language="nl"):
    return {name: values[0].tolist() for name, values in Corpus.of([text], language).measures.items()}


@pytest.mark.parametrize(
    ("language", "glad", "sad"),
    [("nl", "Een prachtige dag", "vreselijk"), ("en", "A wonderful day", "awful")],
)
def test_polarity_is_of_the_whole_post_and_of_its_last_ten_tokens(language, glad, sad):
    found = measures(f"{glad} {'0 ' * 10} {sad} {sad}", language)
    for lexicon in ("PAT", "DUO"):
        assert [found[f"{lexicon}-ratio{sign}"] for sign in "+-"] == pytest.approx([1 / 3, 2 / 3])
        assert [found[f"{lexicon}-ratio{sign}-last"] for sign in "+-"] == [0, 1]
        assert found[f"{lexicon}-sum-last"] < found[f"{lexicon}-sum"] < 0


@pytest.mark.parametrize("language", ["nl", "en"])
def test_our_lexicon_lists_clean_words_once(language):
    words = " ".join(table("polarity")[language].values()).split()
    assert [word for word in words if clean(word) != [word] or words.count(word) > 1] == []


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("leuk:) :-))) xD", [1, 1, 2]),
        ("weg💔😭 :'( </3", [-2, -2, -2, -2]),
        ("&lt;3 ❤️ 👍🏽", [2, 2, 1]),
        ("https://example.org C:\\map (zie boven): om 12:30 tip:doe <30", []),
    ],
)
def test_emoticons_and_emoji_are_scored(text, scores):
    assert emoticon_scores(text) == scores


def test_every_emoticon_gets_its_own_score():
    listed = [(face, int(score)) for score, faces in table("emoticons").items() for face in faces.split()]
    assert [face for face, score in listed if emoticon_scores(face) != [score]] == []


def test_emoticons_are_counted():
    found = measures(":) :( 😭")
    assert [found[f"EMO-{name}"] for name in ("count+", "count-", "sum", "ratio+")] == [1, 2, -2, 1 / 3]


def test_length_and_capitals():
    found = measures("Ik BEN zó MoE")
    assert (found["LENGTH"], found["CAPS-char"], found["CAPS-token"]) == (log(13), 6 / 13, 0.5)


@pytest.mark.parametrize(
    ("language", "text", "names"),
    [
        ("nl", "Gisteren zag ik Jan van der Steen in Gent.", ["Jan van der Steen", "Gent"]),
        ("nl", "met sanne naar antwerpen, via de NMBS", ["sanne", "antwerpen", "NMBS"]),
        ("nl", "Morgen heb ik Engels. IK BEN MOE. Kheb geen zin", []),
        ("en", "On Monday I'm meeting Alice at the Bank of England.", ["Alice", "Bank of England"]),
    ],
)
def test_names_are_found(language, text, names):
    assert names_in(text, language) == names


def test_names_are_counted():
    found = measures("Ik zag Sofie, en sofie zag Gent.")
    assert (found["NE-presence"], found["NE-count"], found["NE-unique"]) == (True, 3, 2)


def test_allness_and_code_switching():
    found = measures("Niemand komt ooit, altijd altijd alleen, nobody cares, pas morgen 💔")
    assert found["ALLNESS"] == pytest.approx([0.3, 2])
    assert found["CODESWITCH"] == pytest.approx([0.2, 0.2])


@pytest.mark.parametrize(("language", "text"), [("nl", "Ik heb grote honden"), ("en", "I've been big dogs")])
def test_shares_of_parts_of_speech(language, text):
    shares = dict(zip(PARTS_OF_SPEECH, measures(text, language)["POS"], strict=True))
    assert {part for part in shares if shares[part] == 0.25} == {"pronoun", "auxiliary", "adjective", "noun"}


def test_reading_ease_is_flesch_doumas():
    ease, sentence_length, syllables, *_ = measures("Wij eten vandaag appels. Morgen eten wij peren.")[
        "READABILITY"
    ]
    assert (sentence_length, syllables) == (4, 14 / 8)
    assert ease == pytest.approx(206.84 - 0.93 * 4 - 77 * 14 / 8)


def test_reference_posts_are_drawn_to_match_lengths():
    lengths = [50, 150, 750] * 100
    drawn = [lengths[place] for place in length_matched(lengths, [10, 700, 710, 799], 40)]
    assert (drawn.count(50), drawn.count(150), drawn.count(750)) == (10, 0, 30)


def test_a_bin_that_runs_out_borrows_from_the_nearest():
    assert length_matched([20, 20, 510, 420, 850, 20], [500], 3) == [2, 3, 4]
    assert length_matched([20, 20], [500], 3) == length_matched([20, 20], [], 3) == [0, 1]
