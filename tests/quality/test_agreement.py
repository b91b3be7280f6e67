import pytest
from nltk.metrics.agreement import AnnotationTask
from sklearn.metrics import cohen_kappa_score

from annotation.quality.agreement import averaged_on_task, on_boxes, on_questions, on_task, partings
from annotation.quality.overlap import overlaps
from annotation.quality.pairs import blind_pairs
from annotation.scheme import SCHEME
from tests.builders import UNRELATED, about_author, annotate, make_post, make_user
from tests.quality.readers import UNSURE, about, news, read, span

pytestmark = pytest.mark.django_db
RELEVANT, SEVERE, HIGH = SCHEME.tasks


def by_name(rows):
    return {row.name: row for row in rows}


def test_alpha_matches_the_worked_example_with_four_readers_and_gaps():
    """The data of Krippendorff's "Computing Krippendorff's alpha-reliability"."""
    given = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    risks = {"1": [], "2": ["method"], "3": ["motivation"], "4": ["threshold"], "5": ["method", "threshold"]}
    readers = [make_user() for _ in given]
    for unit in zip(*given, strict=True):
        read(*(news(*risks.get(value, ["unknown"])) for value in unit), by=readers)
    triples = [(row, *item) for row in given for item in enumerate(row) if item[1] != "."]
    found = by_name(on_questions(SCHEME, blind_pairs()))["Risk factors"]
    assert found.alpha.value == pytest.approx(AnnotationTask(triples).alpha())
    assert (round(found.alpha.value, 3), found.posts) == (0.743, 11)


def test_the_average_is_over_pairs_who_share_enough_whoever_read_first():
    an, bo, cas = make_user(), make_user(), make_user()
    shared = {(an, bo): ("1111100000", "1110000000"), (bo, cas): ("1100000000", "1011000000")}
    for readers, given in shared.items():
        for number, said in enumerate(zip(*given, strict=True)):
            step = 1 if number % 2 else -1
            read(*[news() if one == "1" else UNRELATED for one in said][::step], by=readers[::step])
    read(news(), UNRELATED, by=[an, cas])
    average = averaged_on_task(RELEVANT, blind_pairs())
    expected = [cohen_kappa_score(list(one), list(other)) for one, other in shared.values()]
    assert (average.posts, average.kappa.value) == (20, pytest.approx(sum(expected) / 2))
    assert on_task(RELEVANT, blind_pairs()).posts == 21


def test_only_blind_current_readings_by_different_people_count(volunteer, staff):
    for other in ({"is_blind": False}, {"origin": "adjudication"}, {"origin": "import"}):
        annotate(read(UNRELATED)[0].post, news(), annotator=staff, **other)
    read(UNRELATED, news(), by=[volunteer, volunteer])
    for text in ("Dezelfde woorden", "dezelfde  woorden"):
        annotate(make_post(text), UNRELATED, annotator=volunteer)
    assert blind_pairs() == []
    annotate(make_post("DEZELFDE WOORDEN"), UNRELATED, annotator=staff)
    assert len(blind_pairs()) == 1


def test_a_question_counts_only_where_both_reached_and_answered_it():
    read(about_author("high", "survivor"), about_author("high"))
    read(about_author("high"), about("celebrity"))
    read(about_author("low"), about_author("unknown"))
    read(about_author("low"), UNSURE)
    pairs = blind_pairs()
    questions, boxes = by_name(on_questions(SCHEME, pairs)), by_name(on_boxes(SCHEME, pairs))
    assert (questions["Subject"].posts, questions["Subject"].accuracy.value) == (3, pytest.approx(2 / 3))
    assert (questions["Severity"].posts, questions["Severity"].accuracy.value) == (1, 1)
    assert boxes["Severity: Survived an earlier attempt"].accuracy.value == 0
    assert [on_task(task, pairs).posts for task in SCHEME.tasks] == [3, 2, 2]


def test_a_disagreement_is_traced_to_the_fork_and_not_to_a_harmless_difference():
    read(about_author("high"), about("general"))
    read(UNRELATED, about_author("intermediate"))
    read(
        about_author("low", kind=["own", "citation"], subject=["acquaintance"]), about_author("intermediate")
    )
    read(news(), about("celebrity"))
    found = {question.id: counts for question, counts in partings(SCHEME, blind_pairs())}
    assert found == {"relevance": [1, 1, 0], "subject": [0, 1, 1], "severity": [0, 1, 0]}


def test_span_overlap_counts_spans_and_characters_of_one_kind(volunteer, staff):
    post, answers = make_post("😢" * 40), about_author("high")
    first = [span("suicidal", 0, 10), span("suicidal", 20, 25), span("alarming", 30, 35)]
    annotate(post, answers, annotator=volunteer, spans=first)
    annotate(post, answers, annotator=staff, spans=[span("suicidal", 5, 20), span("suicidal", 30, 35)])
    read(answers, answers)
    alarming, suicidal = overlaps(SCHEME, blind_pairs())
    assert (alarming.spans.value, alarming.characters.value) == (0, 0)
    assert (suicidal.posts, suicidal.spans.value) == (1, 2 / 4)
    assert suicidal.characters.value == pytest.approx(2 * 5 / (15 + 20))


def test_pairs_are_listed_by_name_and_open_their_own_figures(client_of, staff):
    zoe, an, bo = (make_user(name=name) for name in ("Zoë", "An", "bo"))
    read(UNRELATED, UNRELATED, by=[zoe, bo])
    read(UNRELATED, news(), UNRELATED, by=[zoe, an, bo])
    page = client_of(staff).get("/quality/").text
    assert page.index("An and bo") < page.index("An and Zoë") < page.index("bo and Zoë")
    figures = client_of(staff).get(f"/quality/pairs/{bo.pk}/{zoe.pk}/").context["tasks"][0]
    assert (figures.posts, figures.accuracy.value) == (2, 1)
