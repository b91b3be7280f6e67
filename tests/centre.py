"""The whole product as a user starts it: web server, workers and beat, in a home of its own."""

import os
import re
import signal
import subprocess
import sys
import time
import uuid
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import psycopg2
import pytest

MANAGE = [sys.executable, str(Path(__file__).parent.parent / "manage.py")]


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.1)
    return result


class Centre:
    def __init__(self, home):
        self.environment = {**os.environ, "VANGNET_HOME": str(home)}
        self.manage = MANAGE
        self.launcher = None

    def command(self, *arguments, **environment):
        return subprocess.run(
            [*self.manage, *map(str, arguments)],
            env=self.environment | environment,
            capture_output=True,
            text=True,
        )

    def start(self, command="serve", *options, **environment):
        """Sets `address`, and `passwords` by username."""
        self.launcher = subprocess.Popen(
            [*self.manage, command, *options, "--port", "0"],
            env=self.environment | environment,
            stdout=subprocess.PIPE,
            text=True,
        )
        printed = os.read(self.launcher.stdout.fileno(), 4096).decode()
        self.address = re.search(r"http://127\.0\.0\.1:\d+", printed)[0]
        self.passwords = dict(re.findall(r"login: (\S+) +password: (\S+)", printed))

    def stop(self):
        if self.launcher:
            self.launcher.send_signal(signal.SIGINT)
            self.launcher.communicate(timeout=20)
            self.launcher = None


def _on_server(url, statement):
    with closing(psycopg2.connect(urlsplit(url)._replace(path="/postgres").geturl())) as connection:
        connection.autocommit = True
        connection.cursor().execute(statement)


@pytest.fixture
def centre(tmp_path):
    centre, url, database = (
        Centre(tmp_path / "home"),
        os.environ.get("DATABASE_URL"),
        f"test_{uuid.uuid4().hex}",
    )
    if url:
        _on_server(url, f"CREATE DATABASE {database}")
        centre.environment["DATABASE_URL"] = urlsplit(url)._replace(path=f"/{database}").geturl()
    yield centre
    centre.stop()
    if url:
        _on_server(url, f"DROP DATABASE {database} WITH (FORCE)")
