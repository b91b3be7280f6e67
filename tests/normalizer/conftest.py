import pytest
from django.conf import settings

from classifier.normalizer.pipeline import Normalizer


@pytest.fixture(scope="session")
def normalizer():
    return Normalizer.load(settings.CACHE)
