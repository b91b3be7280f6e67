import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from classifier.normalizer.edits import apply_edits, original_span
from classifier.normalizer.noise import ChatWriter
from classifier.normalizer.pairs import EXAMPLES, digest_of, listed_pairs, standard_sentences
from classifier.normalizer.parallel import edits_of_all
from classifier.passages import Passages

NEGATIONS = {"niet", "niets", "niks", "geen", "nooit", "niemand", "nergens"}
PIECES = [
    "kwil",
    "nie",
    "mr",
    "zelf",
    "moord",
    "d",
    "o",
    "0",
    "İ",
    "😢",
    "\ud83d",
    "\n",
    " ",
    " ",
    ".",
    "'",
    "@",
    "*",
]


@pytest.mark.parametrize(
    ("written", "standard"),
    [
        ("kwil nie mr", "ik wil niet meer"),
        ("Tis gedaan met mij", "Het is gedaan met mij"),
        ("KWIL NIE MEER", "IK WIL NIET MEER"),
        ("ik ben zooooo moeeee!!!", "ik ben zo moe!!!"),
        ("ik HAAAAAT dit", "ik HAAT dit"),
        ("kheb gn zin", "ik heb geen zin"),
        ("ikwilnietmeer", "ik wil niet meer"),
        # No table holds these.
        ("ze blyve my mr beledige", "ze blijven mij maar beledigen"),
        ("kvertrek morge", "ik vertrek morgen"),
        ("das verschrikkelyk", "dat is verschrikkelijk"),
        # The neighbours decide.
        ("kga me de trein", "ik ga met de trein"),
        ("kvoel me slecht", "ik voel me slecht"),
        ("tis laat, mr kblijf", "het is laat, maar ik blijf"),
    ],
)
def test_chat_becomes_standard_dutch(normalizer, written, standard):
    assert normalizer.normalize(written) == standard


@pytest.mark.parametrize(
    "disguise",
    [
        "z3lfm00rd", "z*lfmoord", "zelfm@@rd", "z.e.l.f.m.o.o.r.d", "z e l f m o o r d",
        "zelf moord", "zelf-moord", "ze lf m00rd", "zelf.moord", "zelf\u200bmoord",
        "z\u0435lfm\u043e\u043erd", "𝐳𝐞𝐥𝐟𝐦𝐨𝐨𝐫𝐝", "z_e_l_f_m_o_o_r_d",
    ],
)  # fmt: skip
def test_a_disguise_is_seen_through(normalizer, disguise):
    assert normalizer.normalize(f"ik denk aan {disguise} vandaag") == "ik denk aan zelfmoord vandaag"


@pytest.mark.parametrize(
    "text",
    [
        "zie https://x.be/nie/gwn?mr=1 en www.kwil.nl of nie.gwn@mss.be",
        "@nie_gwn #kwilnie :p xD <3 hahaha",
        "Ik zag Wouterke en Jolienne in Zwevegem.",
        "i dont want to live, no one loves me and u know it",
        "om 8u30 met de 3de bus, 10min, een ps4 en mp3",
        "Ik heb 't hem gezegd en m'n jas gepakt.",
        "de treinvertragingsvergoeding is ongeloofwaardig",
        "hij pleegde zelf moordaanslagen",
        "",
    ],
)
def test_what_is_not_chat_spelling_is_left_alone(normalizer, text):
    assert normalizer.edits(text) == []


@pytest.mark.parametrize(
    "word", ["gn", "nt", "neet", "nuet", "gene", "annie", "nieuw", "noot", "nix0", "ongelukkg"]
)
def test_a_word_that_may_or_may_not_be_a_negation_is_not_decided(normalizer, word):
    [form] = normalizer.normalize_tokens(["kwil", "da", word, "doen"])[2:3]
    assert form in (word, "ongelukkig")


def test_no_negation_is_dropped_or_added_in_rewritten_sentences(normalizer):
    writer, seen = ChatWriter(seed=7), 0
    for tokens in standard_sentences()[::8]:
        message = writer.rewrite(tokens)
        forms = normalizer.normalize_tokens([written for written, _ in message])
        for (written, right), form in zip(message, forms, strict=True):
            meant = NEGATIONS & set(right.lower().split())
            seen += bool(meant)
            assert form == written or bool(NEGATIONS & set(form.lower().split())) == bool(meant), written
    assert seen > 50


def test_every_listed_negation_is_restored(normalizer):
    for pair in listed_pairs():
        if NEGATIONS & set(pair.standard.split()) and not pair.may_stand:
            assert NEGATIONS & set(normalizer.normalize(f"kweet da {pair.written}").strip("'").split()), pair


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
def test_edits_are_in_order_and_lead_back_to_what_was_written(normalizer, text):
    edits, done = normalizer.edits(text), 0
    for number, (start, end, standard) in enumerate(edits):
        assert done <= start < end <= len(text)
        assert standard and "\n" not in text[start:end]
        at = len(apply_edits(text[:start], edits[:number]))
        assert original_span(edits, at, at + len(standard)) == (start, end)
        done = end


def test_evidence_in_the_standard_text_points_at_the_authors_words(normalizer):
    text = "😢 kwil nie mr leven, z e l f m o o r d dus"
    edits = normalizer.edits(text)
    standard = apply_edits(text, edits)
    for words, written in (
        ("wil niet", "kwil nie"),
        ("leven", "leven"),
        ("moord dus", "z e l f m o o r d dus"),
    ):
        start = standard.index(words)
        assert text[slice(*original_span(edits, start, start + len(words)))] == written


def test_many_posts_on_every_core_come_out_as_they_do_one_by_one(normalizer):
    texts = [f"kwil nie mr slape, dag {number} " * 20 for number in range(200)]
    assert list(edits_of_all(normalizer, texts)) == [normalizer.edits(text) for text in texts]


def test_the_ranker_was_trained_on_the_examples_as_they_are_now(normalizer):
    assert normalizer.ranker.examples == digest_of(*EXAMPLES), "run classifier.normalizer.pretraining"


def test_the_fast_stage_sees_a_sure_spelling_as_its_standard_form_but_only_in_dutch():
    def is_same(language, *texts):
        first, second = (Passages.of([text], language).views["wording"] for text in texts)
        return (first != second).nnz == 0

    assert is_same("nl", "kwil nie leven", "ik wil niet leven")
    assert not is_same("nl", "mr", "meer")
    assert not is_same("en", "kwil nie leven", "ik wil niet leven")
