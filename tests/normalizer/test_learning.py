import json
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from classifier.normalizer.corrections import Correction
from classifier.normalizer.measures import measure
from classifier.normalizer.setups import thesis_setups
from classifier.normalizer.training import train
from classifier.thesis.features.extractor import Extractor
from classifier.thesis.posts import Posts
from classifier.thesis.settings import Settings
from classifier.thesis.training import Task


@pytest.fixture
def run(tmp_path):
    def normalize(name, content, *options, pairs=None):
        (tmp_path / name).write_bytes(content.encode())
        if pairs is not None:
            (tmp_path / "pairs.norm").write_text(pairs)
            options += ("--train", tmp_path / "pairs.norm")
        call_command("normalize", tmp_path / name, *options, stdout=(out := StringIO()))
        return out.getvalue()

    return normalize


def test_a_norm_file_is_answered_line_by_line_with_splits_and_joins(run):
    answer = "kwil\tik wil\nnie\tniet\n\n\nzelf\tzelfmoord\nmoord\t\n\n"
    assert run("a.norm", "kwil\nnie\n\n\nzelf\nmoord\n\n") == answer
    assert run("b.norm", "kwil\tx\r\nnie\t\r\n\r\n\r\nzelf\ty\r\nmoord\tz\r\n\r\n") == answer


def test_posts_come_out_a_line_each_or_with_their_edits(run):
    posts = 'id,text\n7,"kwil\nnie"\n8,Prima.\n'
    assert run("posts.csv", posts) == "ik wil niet\nPrima.\n"
    first = json.loads(run("posts.csv", posts, "--json").splitlines()[0])
    assert first == {"id": "7", "text": "ik wil\nniet", "edits": [[0, 4, "ik wil"], [5, 8, "niet"]]}


def test_a_few_pairs_teach_words_joins_and_exceptions_but_drop_no_negation(run):
    pairs = "naar\tnaar\nbxl\tBrussel\n\nff\tff\nhuis\thuiswerk\nwerk\t\nnie\twel\n"
    answer = run("a.norm", "kga\nff\nnaar\nbxl\nhuis\nwerk\nnie\n", pairs=pairs)
    assert [line.split("\t")[1] for line in answer.splitlines()] == [
        "ik ga", "ff", "naar", "Brussel", "huiswerk", "", "nie",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [("a\ta\nb\n", "line 2 is not"), ("a\tb\tc\n", "line 1 is not"), ("", "holds no normalizations")],
)
def test_bad_pairs_get_one_sentence(run, pairs, cause):
    with pytest.raises(CommandError, match=cause):
        run("a.norm", "nie\n", pairs=pairs)


def test_training_carries_a_spelling_habit_and_capitals_over_to_unseen_words(normalizer):
    words = ["water", "later", "vader", "moeder", "lekker", "zeker", "kamer", "zomer", "winter", "dokter"]
    messages = [[("de", "De"), (word[:-2] + "ahr", word)] for word in words]
    tokens = ["onze", "dochtahr"]
    assert normalizer.normalize_tokens(tokens) != ["Onze", "dochter"]
    assert train(normalizer, messages).normalize_tokens(tokens) == ["Onze", "dochter"]


def test_the_latest_correction_stands_and_an_ambiguous_word_needs_its_neighbour(normalizer):
    taught = normalizer.corrected(
        [
            Correction("", "bxl", "Bergen", ""),
            Correction("", "bxl", "Brussel", ""),
            Correction("", "gwn", "gwn", ""),
            Correction("ik ben ", "weg", "vertrokken", " vandaag"),
            Correction("", "huis werk", "huiswerk", ""),
        ]
    )
    assert taught.normalize("gwn in bxl, huis werk") == "gwn in brussel, huiswerk"
    assert taught.normalize("ben weg, de weg is lang") == "ben vertrokken, de weg is lang"
    assert normalizer.normalize("gwn") == "gewoon"


def test_each_of_the_seven_setups_does_its_own_part(normalizer):
    setups = thesis_setups(normalizer.knowledge)
    answers = {name: " ".join(run(["mss", "afschuwelyk", "@jaaaa", "brrrr"])) for name, run in setups.items()}
    assert len(answers) == 7
    assert answers["original"] == "mss afschuwelyk @jaaaa brrrr"
    assert answers["repeats"] == "mss afschuwelyk @jaaaa brr"
    assert answers["token"] == "misschien afschuwelyk @jaaaa brr"
    assert all("afschuwelijk" in answers[name] for name in ("unigram", "bigram"))
    assert all(
        answers[f"token-{name}"].startswith("misschien afschuwelijk") for name in ("unigram", "bigram")
    )


def test_the_measures_agree_with_a_count_by_hand():
    gold = [[("kwil", "Ik wil"), ("neit", "niet"), ("mr", "meer"), ("nu", "nu"), ("al", "al")]]
    forms = [["ik wil", "neit", "meer", "nu", "al"]]
    exact = measure(gold, forms)
    assert (exact.error_reduction, exact.word_error_rate) == pytest.approx((1 / 3, 2 / 6))
    assert (exact.precision, exact.recall) == pytest.approx((1 / 2, 1 / 3))
    assert exact.missed == {"replace": 1, "transpose": 1}
    assert measure(gold, forms, ignore_case=True).error_reduction == pytest.approx(2 / 3)
    one_wrong = [["Ik wil", "niet", "meer", "nu", "nog"]]
    assert measure(gold, one_wrong).bleu == pytest.approx((5 / 6 * 4 / 5 * 3 / 4 * 2 / 3) ** 0.25)


@pytest.mark.parametrize(("choices", "is_same"), [({}, True), ({"normalization": "off"}, False)])
def test_the_thesis_recipe_takes_its_words_from_the_normalized_layer(choices, is_same):
    posts = Posts(["kwil nie mr", "ik wil niet meer"], np.array([0, 1]))
    corpus = Task.of(posts, Settings(**choices), None).corpus
    extractor = Extractor.fit(corpus, [0, 1], [0, 0], groups=["W1", "W2"])
    chat, standard = extractor.transform(corpus).toarray().tolist()
    assert (chat == standard) is is_same
