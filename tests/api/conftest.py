import pytest
from rest_framework.test import APIClient

from accounts.models import Scope
from accounts.tokens import issue_token


class Program(APIClient):
    def __init__(self, secret):
        super().__init__(headers={"Authorization": f"Bearer {secret}"})
        self.default_format = "json"


@pytest.fixture
def program_of():
    def connect(owner, *scopes, **options):
        allowed = [scope for scope in Scope if owner.has_role(scope.role)]
        return Program(issue_token(name="forum", owner=owner, scopes=scopes or allowed, **options))

    return connect


@pytest.fixture
def api(program_of, admin):
    return program_of(admin)
