import pytest
from django.core.management import CommandError

from annotation.exchange.mapping import guess
from annotation.exchange.readings import checked_labels
from annotation.files.errors import BadRow
from annotation.labels import resolve_labels
from annotation.models import Annotation, Post, RejectedRow
from annotation.scheme import SCHEME
from learning.corpus import load_corpus
from tests.builders import about_author, make_post
from triage.models import Case
from triage.tasks import open_cases

TABLE = "id;Tekst;Ernstig;oordeel\n1;Ik wil niet meer;ja;x\n2;Lekker weer;NEE;y\n3;Ongelezen;;\n"


def labels_of(answers, spans=(), **stated):
    return tuple(
        checked_labels(SCHEME, text="tekst", answers=answers, spans=list(spans), stated=stated).values()
    )


@pytest.mark.parametrize(
    ("answers", "stated", "labels"),
    [
        ({}, {"high": True}, (True, True, True)),
        ({}, {"severe": False}, (None, False, False)),
        ({}, {"relevant": True}, (True, None, None)),
        ({"relevance": ["strict"]}, {}, (True, None, None)),
        ({"relevance": ["figurative"]}, {}, (False, False, False)),
        ({"genre": ["journalistic"]}, {}, (None, False, False)),
        ({"severity": ["intermediate"]}, {}, (True, True, False)),
        ({"severity": ["survivor"]}, {}, (None, None, None)),
        ({"relevance": ["unknown"]}, {}, (None, None, None)),
        (about_author("high", subject=["unknown"]), {}, (True, None, None)),
        (about_author("low"), {}, (True, False, False)),
    ],
)
def test_only_what_a_reading_says_becomes_a_label(answers, stated, labels):
    assert labels_of(answers, **stated) == labels


@pytest.mark.parametrize(
    ("answers", "more"),
    [
        ({"severity": ["low", "high"]}, {}),
        ({"severity": ["low"]}, {"severe": True}),
        ({}, {"relevant": False, "high": True}),
        ({"kind": ["joke"], "severity": ["high"]}, {}),
        ({"severity": ["low"]}, {"spans": [{"kind": "suicidal", "start": 0, "end": 2}]}),
        ({}, {"spans": [{"kind": "risk", "start": 0, "end": 2}]}),
        ({}, {"spans": [{"kind": "alarming", "start": 2, "end": 6}]}),
    ],
)
def test_a_reading_that_contradicts_itself_or_leaves_the_text_is_refused(answers, more):
    with pytest.raises(BadRow):
        labels_of(answers, **more)


@pytest.mark.parametrize(
    ("label", "is_span", "target"),
    [
        ("Severe: TRUE", False, "severe:yes"),
        ("severity: High", False, "severity:high"),
        ("Post / severity: high", True, "severity:high"),
        ("Alarming", True, "span:alarming"),
        ("confidence: high", False, ""),
        ("severe: -1", False, ""),
        ("severity: 1", False, ""),
        ("risk: method", False, "risk:method"),
        ("risk_method", True, "span:risk:method"),
        ("risk", True, ""),
    ],
)
def test_only_our_own_names_are_mapped_unasked(label, is_span, target):
    assert guess(label, is_span=is_span) == target


def test_label_columns_reach_the_training_corpus(import_annotations):
    result = import_annotations(TABLE)
    assert (result["created"], result["unmapped"]) == (3, {"oordeel: x": 1, "oordeel: y": 1})
    assert [(item.text, *item.labels.values()) for item in load_corpus().training] == [
        ("Ik wil niet meer", True, True, None),
        ("Lekker weer", None, False, False),
    ]


def test_importing_again_adds_nothing_whatever_the_files_name(import_annotations):
    import_annotations(TABLE + "1;Ik wil niet meer;nee;\n")
    for name in ("file.txt", "kopie.csv"):
        result = import_annotations(TABLE + "1;Ik wil niet meer;nee;\n", name=name)
        assert (result["created"], result["duplicates"], result["annotations"]) == (0, 4, 0)
    assert Annotation.objects.filter(is_current=True).count() == 3


def test_a_corrected_mapping_replaces_the_reading_and_is_remembered(import_annotations):
    import_annotations(TABLE, {"oordeel: x": "high:yes"})
    import_annotations(TABLE, {"oordeel: x": "high:no"})
    assert import_annotations(TABLE)["annotations"] == 0
    readings = list(Post.objects.get(external_id="1").annotations.order_by("pk"))
    assert [(one.revision, one.is_current) for one in readings] == [(1, False), (2, True)]
    assert resolve_labels(readings)["high"] is False


def test_another_file_is_another_opinion(import_annotations):
    import_annotations("tekst,severe\nhoi,1\n", name="an.csv")
    import_annotations("tekst,severe\nhoi,0\n", name="bert.csv")
    assert resolve_labels(list(Post.objects.get().annotations.all()))["severe"] is True


def test_labels_join_the_stored_post_with_those_words_and_never_another(import_annotations):
    post = make_post("Ik wil niet meer", source="import", id="7", author="an")
    result = import_annotations("id,tekst,severe\n,Ik wil niet meer,1\n7,Iets anders,0\n")
    assert (result["created"], result["duplicates"], result["rejected"]) == (0, 1, 1)
    assert post.annotations.get().severe
    assert "another text" in RejectedRow.objects.get().reason


@pytest.mark.parametrize(("options", "archive_cases"), [((), [True, True]), (("--live",), [False, False])])
def test_a_severe_label_reaches_the_desk_if_it_is_live_and_else_the_archive_list(
    import_annotations, options, archive_cases
):
    make_post("Ik wil niet meer")  # a live twin
    import_annotations(TABLE, {}, *options)
    open_cases()
    assert [case.is_archive for case in Case.objects.all()] == archive_cases


def test_a_dry_run_prints_a_mapping_that_can_be_given_back(import_annotations, file_of):
    assert import_annotations(TABLE, {}, "--dry-run")["Ernstig: ja"] == "severe:yes"
    assert not Post.objects.exists()
    import_annotations(TABLE, {}, "--mapping", file_of('{"Ernstig: NEE": ""}', "mapping.json"))
    assert Annotation.objects.get().severe


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ({}, "nothing was imported"),
        ({"klas: b": "severe:yes"}, "no label “klas: b”"),
        ({"klas: a": "erg"}, "no target “erg”"),
        ({"klas: a": "span:alarming"}, "cannot become a marking"),
    ],
)
def test_a_useless_mapping_stores_nothing(import_annotations, mapping, message):
    with pytest.raises(CommandError, match=message):
        import_annotations("tekst,klas\nhoi,a\n", mapping)
    assert not Post.objects.exists()


def test_labels_that_look_the_same_are_one(import_annotations):
    content = "tekst,klas,severe\na,privé zaak,0\nb, prive\u0301\u00a0zaak ,0\n"
    assert import_annotations(content)["unmapped"] == {"klas: privé zaak": 2}
