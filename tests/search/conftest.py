import pytest


@pytest.fixture
def ask(client_of, staff):
    client = client_of(staff)
    return lambda words="", **filters: client.post("/overview/search/", {"words": words, **filters})


@pytest.fixture
def find(ask):
    return lambda *words, **filters: [result.post for result in ask(*words, **filters).context["results"]]
