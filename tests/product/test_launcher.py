"""The processes that `serve` and `demo` start, and how they end."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.centre import MANAGE, eventually
from vangnet import home
from vangnet.queues import QUEUES

pytestmark = pytest.mark.embedded_only


def processes_of(launcher):
    """The last word of each one's command line, by process id."""
    listed = subprocess.run(["ps", "-Aww", "-o", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    rows = [line.split() for line in listed.splitlines()]
    return {int(row[0]): row[-1] for row in rows if int(row[1]) == launcher.pid}


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return bool(state.strip()) and "Z" not in state


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_demo_serves_on_loopback_and_nothing_outlives_it(centre, ending):
    centre.start("demo", VANGNET_ENCODER="", DATABASE_URL="postgres://127.0.0.1:1/must-not-be-used")
    assert list(centre.passwords) == ["volunteer", "staff", "admin"]
    assert urlopen(centre.address, timeout=60).url.endswith("/login/?next=/")
    children = processes_of(centre.launcher)
    assert "already running" in centre.command("demo", "--port", "0").stderr
    centre.launcher.send_signal(ending)
    eventually(lambda: not any(map(is_running, children)))
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", urlsplit(centre.address).port))


def test_a_worker_that_dies_is_started_again(centre):
    def scorers():
        return {pid for pid, command in processes_of(centre.launcher).items() if command == "scoring"}

    centre.start("serve", VANGNET_ENCODER="")
    (first,) = eventually(scorers)
    os.kill(first, signal.SIGKILL)
    assert eventually(lambda: scorers() - {first})


def test_the_launcher_holds_the_home_until_it_ends_and_beat_rings_every_queue(centre, tmp_path):
    folder = Path(centre.environment["VANGNET_HOME"])
    centre.launcher = subprocess.Popen(
        [*MANAGE, "serve", "--only", "beat"], env=centre.environment, cwd=tmp_path
    )
    eventually(lambda: {path.suffixes[0][1:] for path in folder.glob("broker/*.msg")} == set(QUEUES))
    assert list(tmp_path.iterdir()) == [folder]
    with pytest.raises(BlockingIOError), home.in_use(folder, alone=True):
        pass
    centre.stop()
    with home.in_use(folder, alone=True):
        pass


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("import vangnet.launcher", "django celery"),
        ("import vangnet.celery", "django.db"),
        ("from vangnet.celery import app; app.loader.init_worker()", "numpy cryptography charset_normalizer"),
        ("import vangnet.celery, django; django.setup(); import learning.scoring", "ctranslate2 sklearn"),
    ],
)
def test_a_process_loads_only_what_it_needs(code, unwanted):
    check = f"{code}; import sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", check], text=True).split()
    assert not set(unwanted.split()) & set(loaded)


def test_a_port_that_is_in_use_gets_one_sentence(centre):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = centre.command("serve", "--port", taken.getsockname()[1])
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1 and "choose another with --port" in result.stderr


def test_a_part_of_the_processes_runs_by_itself(centre):
    command = [*MANAGE, "serve", "--only", "scoring,desk"]
    with subprocess.Popen(command, env=centre.environment, stdout=subprocess.PIPE) as launcher:
        try:
            eventually(lambda: sorted(processes_of(launcher).values()) == ["desk", "scoring"])
        finally:
            launcher.terminate()
        assert launcher.stdout.read() == b""  # only the web server prints a password
    assert "“scorring” is none of web, beat" in centre.command("serve", "--only", "scorring").stderr
