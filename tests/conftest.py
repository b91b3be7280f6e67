import pytest
from django.test import Client
from django.utils import translation

from accounts.models import Role
from tests.builders import make_user

pytest_plugins = ["tests.browser", "tests.centre", "tests.models"]


@pytest.fixture(autouse=True)
def _english_and_quick_passwords(settings):
    settings.LANGUAGE_CODE = "en"
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    with translation.override("en"):
        yield


@pytest.fixture
def volunteer(db):
    return make_user(Role.VOLUNTEER)


@pytest.fixture
def staff(db):
    return make_user(Role.STAFF)


@pytest.fixture
def admin(db):
    return make_user(Role.ADMIN)


@pytest.fixture
def client_of():
    def log_in(user, **options):
        client = Client(**options)
        client.force_login(user)
        return client

    return log_in


def pytest_collection_modifyitems(items):
    # The slowest go first, so that no core idles at the end.
    items.sort(key=lambda item: item.path.parent.name != "product")
    for item in items:
        uses_database = item.get_closest_marker("django_db") or {"db", "transactional_db", "centre"} & {
            *item.fixturenames
        }
        if not uses_database or "live_server" in item.fixturenames:
            item.add_marker("embedded_only")
