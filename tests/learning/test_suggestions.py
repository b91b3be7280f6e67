from statistics import fmean

import pytest

from annotation.models import QueueEntry, Suggestion
from annotation.scheme import SCHEME, validate
from learning.examples import Labelled
from learning.models import Level
from learning.starter import starter_posts
from learning.suggestions import Suggester
from learning.tasks import refill_queue, score_posts
from tests.builders import about_author, make_post


@pytest.fixture(scope="module")
def suggester():
    return Suggester(starter_posts())


def test_every_suggestion_is_a_valid_severe_reading(suggester, demo_rows):
    for text in [*(row["text"] for row in demo_rows[:60]), "😢", "."]:
        answers, spans = suggester.suggest(text, is_high=False)
        validate(SCHEME, text=text, answers=answers, spans=spans)
        assert SCHEME.labels(answers)["severe"]


def test_suggestions_mostly_agree_with_readings_that_they_did_not_learn_from(suggester, demo_rows):
    rows = [row for row in demo_rows if SCHEME.labels(row["answers"])["severe"]]
    suggested = [suggester.suggest(row["text"], is_high=False) for row in rows]
    pairs = list(zip(rows, suggested, strict=True))
    assert fmean(answers["subject"][0] in row["answers"]["subject"] for row, (answers, _) in pairs) > 0.85
    overlaps = [
        any(
            own["kind"] == "suicidal" and own["start"] < span["end"] and span["start"] < own["end"]
            for own in row["spans"]
        )
        for row, (_, spans) in pairs
        for span in spans
        if span["kind"] == "suicidal"
    ]
    assert len(overlaps) > len(rows) / 2 and fmean(overlaps) > 0.75


def test_it_learns_a_centres_own_answers_and_spans():
    def example(number, word, risk):
        answers = about_author("intermediate", risk=risk)
        spans = [
            {"kind": "risk", "type": "motivation", "start": 0, "end": 5}
            if risk
            else {"kind": "alarming", "start": 0, "end": 5}
        ]
        return Labelled(f"{word} houdt me bezig, dag {number}.", SCHEME.labels(answers), [answers], spans)

    examples = [
        example(n, *kind) for n in range(10) for kind in (("Deurwaarder", ["motivation"]), ("Voetbal", []))
    ]
    answers, spans = Suggester(examples).suggest("Deurwaarder houdt me bezig.", is_high=True)
    assert (answers["risk"], answers["severity"]) == (["motivation"], ["high"])
    assert spans == [{"kind": "risk", "type": "motivation", "start": 0, "end": 27}]


def test_only_flagged_posts_get_a_suggestion_and_count_as_worrying(starter, demo_rows):
    for row in demo_rows[:50]:
        make_post(row["text"])
    score_posts()
    refill_queue()
    flagged = set(
        QueueEntry.objects.filter(post__score__raised__gt=Level.NONE).values_list("post", flat=True)
    )
    assert 0 < len(flagged) < QueueEntry.objects.count()
    assert set(Suggestion.objects.values_list("post", flat=True)) == flagged
    assert set(QueueEntry.objects.filter(is_worrying=True).values_list("post", flat=True)) == flagged
