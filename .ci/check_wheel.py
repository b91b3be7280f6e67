"""Builds the wheel, installs it in a clean environment, and runs its demo away from the checkout."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

checkout, scratch = Path(__file__).resolve().parent.parent, Path(sys.argv[1])
uv, environment = [sys.executable, "-m", "uv", "--quiet"], scratch / "environment"

subprocess.run([*uv, "build", "--wheel", "--out-dir", scratch, checkout], check=True)
subprocess.run([*uv, "venv", "--python", sys.executable, environment], check=True)
pins = ["--constraint", checkout / "requirements.txt"]
subprocess.run([*uv, "pip", "install", "--python", environment, *pins, *scratch.glob("*.whl")], check=True)
vangnet = environment / "bin/vangnet"

with subprocess.Popen(
    [vangnet, "demo", "--port", "0"], cwd=scratch, stdout=subprocess.PIPE, text=True
) as demo:
    try:
        address = re.search(r"http://\S+", demo.stdout.readline())[0]
        assert "Welkom" in urlopen(address, timeout=60).read().decode(), "no Dutch login page"
        assert b"--accent" in urlopen(f"{address}static/vangnet.css", timeout=60).read(), "no stylesheet"
    finally:
        demo.send_signal(signal.SIGINT)
assert demo.returncode == 0

(scratch / "posts.csv").write_text(
    "tekst\nIk wil dood. Ik denk elke dag aan zelfmoord.\nLekker weer vandaag!\n"
)
scored = subprocess.run([vangnet, "score", "posts.csv"], cwd=scratch, check=True, stdout=subprocess.PIPE)
assert ["severe" in json.loads(line)["flags"] for line in scored.stdout.splitlines()] == [True, False]
print("The wheel serves the demo and scores posts.")
