import numpy as np
import pytest

from annotation.scheme import SCHEME
from classifier.tasks import TASKS
from classifier.thesis.problems import Posts, build_problem
from classifier.thesis.settings import Settings


@pytest.fixture(scope="session")
def labels(demo_rows):
    return np.array([[int(bool(SCHEME.labels(row["answers"])[task])) for task in TASKS] for row in demo_rows])


@pytest.fixture(scope="session")
def posts(demo_rows, labels):
    return Posts([row["text"] for row in demo_rows], labels[:, 1], relevant=labels[:, 0])


@pytest.fixture(scope="session")
def problem(posts):
    return build_problem(posts, Settings(population=8, generations=3))
