from datetime import timedelta
from statistics import fmean

import pytest
from django.urls import reverse
from django.utils import timezone

from annotation.models import Draw, Import, QueueEntry
from learning.estimates import estimate_missed, flags_per_day
from learning.models import Policy, Pulse, Score, Strategy
from learning.refilling import REST
from learning.runs import is_training_due
from learning.tasks import refill_queue, score_posts, train_models
from tests.builders import UNRELATED, about_author, annotate, make_post, next_assignment


@pytest.fixture
def scored(starter, demo_rows):
    posts = [make_post(row["text"]) for row in demo_rows]
    score_posts()
    return posts


def queued(**filters):
    return list(QueueEntry.objects.filter(**filters).select_related("post__score").order_by("rank"))


def doubt(scores):
    return fmean(0.5 - abs(score.severe - 0.5) for score in scores)


def test_the_most_uncertain_posts_come_first_and_say_why(scored, volunteer):
    refill_queue()
    first = [entry.post.score for entry in queued(draw=Draw.UNCERTAIN)[:15]]
    assert doubt(first) > 2 * doubt(Score.objects.all())
    assert "unsure" in next_assignment(annotator=volunteer).get_draw_display()


def test_a_new_strategy_reorders_the_queue_but_leaves_a_volunteer_their_post(scored, volunteer):
    refill_queue()
    held = next_assignment(annotator=volunteer)
    for strategy in Strategy.values[1:]:
        Policy(pk=1, strategy=strategy).save()
        refill_queue()
        assert {entry.draw for entry in queued(leased_to=None)} == {strategy, Draw.HELD_OUT}
    assert next_assignment(annotator=volunteer) == held


def test_a_full_queue_is_chosen_anew_only_for_new_posts_and_after_a_rest(scored, volunteer):
    def is_refilled(*, after):
        then = timezone.now() - after
        Pulse.objects.filter(name="queue").update(at=then)
        refill_queue()
        return Pulse.objects.get(name="queue").at != then

    refill_queue()
    assert not is_refilled(after=REST)
    next_assignment(annotator=volunteer)
    assert not is_refilled(after=REST)
    make_post()
    score_posts()
    assert not is_refilled(after=timedelta())
    assert is_refilled(after=REST)


def test_the_queue_and_retraining_wait_for_an_import_to_end(scored):
    Policy(pk=1, retrain_after=1).save()
    annotate(scored[0], UNRELATED)
    Import.objects.create(
        source=scored[0].source, state=Import.State.PENDING, leased_until=timezone.now() + REST
    )
    refill_queue()
    assert not queued() and not is_training_due()
    Import.objects.update(leased_until=timezone.now())  # its worker has died
    refill_queue()
    assert queued() and is_training_due()


def test_every_fifth_post_is_drawn_at_random_with_its_chance_recorded(scored):
    refill_queue()
    assert [entry.draw == Draw.HELD_OUT for entry in queued()[:10]] == [False, False, False, False, True] * 2
    drawn = queued(draw=Draw.HELD_OUT)
    assert any(entry.post.score.raised == 0 for entry in drawn)
    assert len(scored) / 2 < fmean(1 / entry.draw_probability for entry in drawn) < len(scored) * 2


def test_twins_are_queued_once_and_not_at_all_once_one_is_annotated(starter):
    read, *_ = [
        make_post(text, author=name) for text in ("Ik ben moe.", "Tot morgen!") for name in ("an", "bo")
    ]
    annotate(read, UNRELATED)
    score_posts()
    refill_queue()
    assert [entry.post.text for entry in queued()] == ["Tot morgen!"]


def test_missed_posts_are_estimated_by_the_weights_of_the_random_sample(scored):
    Score.objects.update(raised=0)
    assert estimate_missed() is None
    annotate(scored[0], about_author("intermediate"), draw=Draw.HELD_OUT, draw_probability=0.1)
    for post in scored[1:20]:
        annotate(post, UNRELATED, draw=Draw.HELD_OUT, draw_probability=0.01)
    missed = estimate_missed()
    assert missed.value == pytest.approx(200 * 10 / (10 + 19 * 100))
    assert 0 <= missed.low < missed.value < 30 < missed.high < 45


def test_more_recall_costs_more_flags_a_day(starter, scored):
    flags = list(flags_per_day(starter, "severe").values())
    assert flags == sorted(flags) and flags[0] < flags[-1] <= len(scored)


def test_one_old_post_does_not_thin_out_the_flags_a_day(starter):
    for age in (0, 1, 1, 2, 700):
        make_post(posted_at=timezone.now() - timedelta(days=age))
    score_posts()
    Score.objects.update(severe=1)
    assert flags_per_day(starter, "severe")[90] == pytest.approx(4 / 2, abs=0.01)


def test_an_admin_gets_a_learning_curve_for_each_strategy(starter, client_of, admin):
    client_of(admin).post(reverse("compare_strategies"))
    train_models()
    chart = client_of(admin).get(reverse("queue")).context["chart"]
    assert [series.label for series in chart.series] == Strategy.labels
    assert all(series.points[-1][1] > series.points[0][1] for series in chart.series)
