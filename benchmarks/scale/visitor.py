"""Asks the running web server, over HTTP, as one of the centre's people or as a program."""

import time
from typing import Any

import urllib3
from django.conf import settings
from django.test import Client

from accounts.models import Role, Scope, User
from accounts.tokens import issue_token

CSRF = "a" * 32


class Visitor:
    def __init__(self, address: str) -> None:
        # A connection made while the server starts lacks TCP_NODELAY, which adds 40 ms to each of its pages.
        urllib3.request("GET", address, redirect=False, timeout=60, headers={"Connection": "close"})
        self.address, self.pool = address, urllib3.PoolManager(retries=False)
        self.logins: dict[Role | None, dict[str, str]] = {
            None: {"Cookie": f"csrftoken={CSRF}", "X-CSRFToken": CSRF}
        }
        for role in Role:
            user, browser = User.objects.filter(role=role).earliest("pk"), Client()
            browser.force_login(user)
            cookies = f"{settings.SESSION_COOKIE_NAME}={browser.session.session_key}; csrftoken={CSRF}"
            self.logins[role] = {"Cookie": cookies, "X-CSRFToken": CSRF}
        token = issue_token(name="scale", owner=user, scopes=Scope.values, rate=60_000)
        self.bearer = {"Authorization": f"Bearer {token}"}

    def ask(
        self, path: str, role: Role | None, *, form: Any = None, json: Any = None
    ) -> urllib3.BaseHTTPResponse:
        """With a form or JSON it is a POST. Sets `seconds`."""
        headers = self.bearer if path.startswith("/api/v1/") else self.logins[role]
        fields = form and {name: one if isinstance(one, tuple) else str(one) for name, one in form.items()}
        method = "GET" if form is None and json is None else "POST"
        started = time.perf_counter()
        response = self.pool.request(method, self.address + path, headers=headers, fields=fields, json=json)
        self.seconds = time.perf_counter() - started
        return response
