import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def program():
    """The command that came with the wheel."""
    return Path(sys.executable).with_name("life")


@pytest.fixture
def command(program):
    """Gives each line of JSON that the command prints."""

    def run(*arguments):
        lines = subprocess.check_output([program, *arguments, "--json"], stdin=subprocess.DEVNULL)
        return [json.loads(line) for line in lines.splitlines()]

    return run


@pytest.fixture
def python():
    """Runs a new interpreter, which must end well, and gives what it prints."""

    def run(*arguments):
        return subprocess.check_output([sys.executable, *arguments], text=True, timeout=500)

    return run
