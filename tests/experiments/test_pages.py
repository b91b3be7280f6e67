import csv
from dataclasses import replace
from io import StringIO

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from learning.experiments.forms import ExperimentForm
from learning.experiments.models import Experiment, Study
from learning.experiments.studies import start_study
from learning.experiments.tables import as_csv
from learning.experiments.work.worker import Worker
from tests.browser import PHONE
from tests.builders import STATUS_BAR
from tests.experiments.steps import SMALL, finished, fresh, start, work_until


def test_an_admin_runs_the_grid_and_watches_it_fill_on_a_phone(page_of, admin, labelled):
    page = page_of(admin, viewport=PHONE)
    page.goto(reverse("new_experiment"))
    page.get_by_label("Population").fill("4")
    page.get_by_label("Generations").fill("2")
    page.get_by_role("button", name="Run the whole grid").click()
    page.get_by_role("link", name="Waiting").last.click()
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    Worker().work()

    last = Experiment.objects.last()
    assert (last.settings.search, last.settings.selection) == ("joint", "strata")
    expect(page.locator(".results [aria-current]")).to_contain_text(
        f"{last.report['held_out']['f1']['value']:.0%}"
    )
    expect(page.get_by_role("img", name="Fitness by generation")).to_be_visible()
    underlined = sum(strata.count("1") for strata in last.report["winner"]["features"].values())
    assert page.locator(".heat u").count() == underlined > 0
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert [found["id"] for found in Axe().run(page).response["violations"]] == []

    with page.expect_download() as download:
        page.get_by_role("link", name="Results").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["recipe"] for row in rows] == ["thesis"] * 16 + ["keyword"] * 2
    assert float(rows[14]["f1_low"]) == last.report["held_out"]["f1"]["low"]

    page.get_by_text("Remove", exact=True).click()
    page.get_by_role("button", name="Remove the whole grid").click()
    expect(page.get_by_text("No experiment has been run yet.")).to_be_visible()


def test_one_button_starts_the_thesiss_grid(page_of, admin):
    page = page_of(admin)
    page.goto(reverse("experiments"))
    page.get_by_role("button", name="Run the whole grid").click()
    page.get_by_role("button", name="Stop the grid").click()
    expect(page.get_by_text("It was stopped before any candidate had been scored.")).to_be_visible()
    cells = {
        (one.settings.search, one.settings.selection, one.settings.population)
        for one in Experiment.objects.all()
    }
    assert len(cells) == 8 and ("joint", "strata", 100) in cells


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ({"task": "relevant", "cascade": "gold"}, "it needs a narrower task"),
        ({"learner": "default", "is_grid": "1"}, "it needs one of its learners"),
        ({"population": 10**9}, "less than or equal to 1000"),
        ({"filter": "<b>"}, "&lt;b&gt; is not one of the available choices"),
    ],
)
def test_a_choice_that_cannot_work_is_refused_in_a_sentence(client_of, admin, changes, sentence):
    assert (
        sentence in client_of(admin).post(reverse("new_experiment"), ExperimentForm.DEFAULTS | changes).text
    )
    assert not Study.objects.exists()


def test_running_again_starts_from_the_same_choices(client_of, admin):
    experiment, client = start("high", recipe="default", beta=4, seed=7), client_of(admin)
    again = client.get(reverse("experiment", args=[experiment.pk])).context["again"]
    form = client.get(f"{reverse('new_experiment')}?{again}").context["form"]
    answer = client.post(reverse("new_experiment"), form.initial)
    assert answer.url == reverse("experiment", args=[experiment.pk])


def test_a_live_page_is_sent_again_only_when_something_has_happened(client_of, admin, labelled):
    experiment, client = start(), client_of(admin, headers={"HX-Request": "true"})
    address = reverse("experiment", args=[experiment.pk])
    seen = {"seen": client.get(address).context["stamp"]}
    assert client.get(address, seen).status_code == 204
    work_until(lambda: fresh(experiment).history)
    assert "Fitness by generation" in client.get(address, seen).text
    for name in ("experiment_to_gate", "experiment_vectors"):
        assert client.post(reverse(name, args=[experiment.pk])).status_code == 404


def test_pages_take_a_fixed_number_of_queries(client_of, admin, django_assert_num_queries):
    for seed in range(3):
        study = start_study(task="severe", settings=replace(SMALL, seed=seed), is_grid=True)
    client, address = client_of(admin), reverse("experiment", args=[study.experiments.last().pk])
    for page, count in ((reverse("experiments"), 5), (address, 6)):
        with django_assert_num_queries(count + STATUS_BAR):
            client.get(page)


def test_tables_hold_the_whole_search(client_of, admin, labelled):
    experiment = finished(start())

    def table(name):
        content = client_of(admin).get(reverse("experiment_csv", args=[experiment.pk, name])).content
        return list(csv.DictReader(StringIO(content.decode("utf-8-sig"))))

    winner, candidates = experiment.report["winner"], table("candidates")
    assert len(candidates) == experiment.scored
    assert f"W1:{winner['features']['W1']}" in candidates[0]["features"].split()
    assert table("generations")[-1]["best"] == candidates[0]["fitness"]
    assert len(table("selection")) == sum(map(len, winner["features"].values()))


def test_a_spreadsheet_runs_no_cell():
    assert as_csv([{"group": "=1+1", "share": -0.5}]).splitlines()[1] == "'=1+1,-0.5"
