import numpy as np
import pytest
from gensim.corpora import Dictionary
from gensim.models import TfidfModel
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import roc_auc_score

from classifier.layers import clean, lemma, original
from classifier.thesis.features.corpus import Corpus
from classifier.thesis.features.extractor import Extractor
from classifier.thesis.features.groups import GROUPS, THESIS_GROUPS
from classifier.thesis.features.resources import Resources
from classifier.thesis.features.tokens import Tokens
from classifier.thesis.features.weighting import Weighting

TERMS = Resources(terms=["beste vriendin", "laatste tijd"])
TRAIN, TEST = np.arange(0, 160), np.arange(160, 220)


@pytest.fixture(scope="module")
def corpus(posts):
    return Corpus.of(posts[0], "nl", TERMS)


@pytest.fixture(scope="module")
def extractor(corpus, posts):
    return Extractor.fit(corpus, TRAIN, posts[1][TRAIN])


def columns(extractor, corpus, group, rows=None):
    return extractor.transform(corpus, rows)[:, extractor.groups == GROUPS.index(group)].toarray()


def test_every_group_has_columns_that_vary_between_zero_and_one(extractor, corpus):
    assert len(set(THESIS_GROUPS)) == 46
    matrix = extractor.transform(corpus, TRAIN)
    highs, lows = matrix.max(axis=0).toarray(), matrix.min(axis=0).toarray()
    assert {GROUPS[group] for group in extractor.groups[(highs > 0.999) & (lows == 0)]} == set(GROUPS)
    assert set(matrix[:, extractor.binary].data) == {1}
    unseen = extractor.transform(corpus, TEST)
    assert unseen.min() == 0 and unseen.max() == 1 and unseen.has_canonical_format


@pytest.mark.parametrize(
    ("group", "units"),
    [
        ("W2", clean),
        ("LEM3", lambda text: [lemma(word, "nl") for word in clean(text)]),
        ("WCH4", lambda text: "".join(f"{original(run)} " for run in text.split())),
    ],
)
def test_each_ngram_has_a_column_of_its_own(extractor, corpus, posts, group, units):
    def ngrams(text):
        sequence = list(units(text))
        return list(zip(*(sequence[start:] for start in range(int(group[-1]))), strict=False))

    texts = np.array(posts[0], object)
    expected = CountVectorizer(analyzer=ngrams, binary=True).fit(texts[TRAIN]).transform(texts).toarray()
    ours = columns(extractor, corpus, group).astype(int)
    assert sorted(map(bytes, ours.T)) == sorted(map(bytes, expected.T))


def test_test_posts_leave_no_trace_in_what_is_fitted(extractor, corpus, posts):
    alone = Extractor.fit(Corpus.of(posts[0][: len(TRAIN)], "nl", TERMS), TRAIN, posts[1][TRAIN])
    assert np.array_equal(alone.keys, extractor.keys)
    assert abs(alone.transform(corpus) - extractor.transform(corpus)).max() < 1e-4


def test_new_texts_get_the_columns_that_were_kept(extractor, corpus, posts):
    kept = np.arange(0, len(extractor.keys), 3)
    small = extractor.keep(kept)
    new = small.transform(small.read([posts[0][row] for row in TEST]))
    assert abs(new - extractor.transform(corpus, TEST)[:, kept]).max() < 1e-5


def test_groups_can_be_left_out(corpus, posts):
    extractor = Extractor.fit(corpus, TRAIN, posts[1][TRAIN], ["LENGTH", "LSA-20"])
    assert [GROUPS[group] for group in extractor.groups] == ["LSA-20"] * 20 + ["LENGTH"]


def test_unseen_relevant_posts_resemble_the_background(extractor, corpus, posts):
    assert roc_auc_score(posts[1][TEST], columns(extractor, corpus, "LSA-20-avg", TEST)) > 0.65


@pytest.mark.parametrize("language", ["nl", "en"])
@pytest.mark.parametrize("relevant", [0, 1])
def test_odd_posts_and_an_empty_background_give_finite_values(language, relevant):
    texts = ["", " ", "😭", "\ud83d", "a" * 3000, "!!! ???", "ja ja", "ja nee"]
    corpus = Corpus.of(texts, language)
    extractor = Extractor.fit(corpus, range(len(texts)), [relevant] * len(texts))
    assert np.isfinite(extractor.transform(corpus).data).all()
    assert extractor.transform(extractor.read([""])).shape == (1, len(extractor.keys))
    assert extractor.transform(extractor.read([])).shape == (0, len(extractor.keys))


def test_an_uploaded_corpus_takes_the_place_of_the_labels():
    chats = ["de trein en het spoor", "het spoor van de trein", "een trein op tijd"]
    resources = Resources(background=["soep met brood", "brood met kaas"], transcripts=chats)
    corpus = Corpus.of(["trein spoor", "brood met boter"], "nl", resources)
    for relevant in ([0, 1], [1, 0]):
        assert columns(Extractor.fit(corpus, [0, 1], relevant), corpus, "LSA-20-avg").tolist() == [[1], [0]]


def test_a_transcript_that_is_also_a_post_is_no_background():
    corpus = Corpus.of(["een", "twee"], "nl", Resources(transcripts=["twee", "drie"]))
    assert corpus.resources.transcripts == ["drie"]


def test_only_the_spans_of_training_posts_give_terms():
    texts = ["Die donkere gedachten toch."] * 2 + ["Iets anders, over voetbal en zo."]
    corpus = Corpus.of(texts, "nl", spans=[[], [(4, 21)], []])
    assert len(Extractor.fit(corpus, [0, 1, 2], [1, 1, 0]).background.terms) == 1
    assert Extractor.fit(corpus, [0, 2], [1, 0]).background.terms == []


def test_an_uploaded_lexicon_stays_with_the_extractor():
    resources = Resources(lexicon=[("Patat", 1), ("spruiten", -1)])
    extractor = Extractor.fit(Corpus.of(["patat", "spruiten"], "nl", resources), [0, 1], [0, 0])
    assert columns(extractor, extractor.read(["PATAT!", "liefde"]), "DUO-sum").tolist() == [[1], [0.5]]


def test_a_normalizer_replaces_the_clean_layer_but_not_the_original_or_the_names():
    def normalize(texts):
        return [text.replace("ongelukig", "ongelukkig").lower() for text in texts]

    texts = ["zo ongelukig met Kwabbel", "zo ongelukkig met kwabbel", "prima"]
    corpus = Corpus.of(texts, "nl", normalize=normalize)
    extractor = Extractor.fit(corpus, [0, 1, 2], [0, 0, 0])
    for group, is_same in {
        "W1": True,
        "LCH3": True,
        "DUO-sum": True,
        "WCH3": False,
        "NE-count": False,
    }.items():
        assert np.array_equal(*columns(extractor, corpus, group, [0, 1])) == is_same
    with pytest.raises(ValueError, match="layer"):
        extractor.transform(extractor.read(texts))


def test_the_weights_are_gensims():
    texts = ["kat hond hond muis", "kat kat muis vis", "hond vis vis vis", "kat vis", "kat paard paard"]
    lemmas, rows = Tokens(texts, "nl").text_lemmas, np.arange(5)
    ours = Weighting.fit(lemmas, rows).transform(lemmas, rows)
    words = Dictionary(text.split() for text in texts)
    for row, text in enumerate(texts):
        model = TfidfModel(dictionary=words, wglobal=lambda seen, total: np.log2((total + 1) / seen))
        theirs = [pair for pair in model[words.doc2bow(text.split())] if words[pair[0]] != "paard"]
        assert sorted(ours[[row]].data) == pytest.approx(sorted(weight for _, weight in theirs), abs=1e-6)
