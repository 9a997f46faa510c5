import os
import subprocess
import sys
from pathlib import Path

import pytest

import pynq_ntru as ntru
from pynq_ntru.cli.main import main

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def keys():
    return ntru.generate_keypair("EES401EP1", seed=b"alice")


@pytest.fixture(scope="session")
def other_keys():
    return ntru.generate_keypair("EES401EP1", seed=b"bob")


@pytest.fixture
def folder(tmp_path, monkeypatch, keys):
    """The working directory, with alice.pub and alice.key in it."""
    monkeypatch.chdir(tmp_path)
    ntru.save_keypair(keys, "alice")
    return tmp_path


@pytest.fixture
def snapshot(tmp_path):
    """Every file in the folder, hidden ones too, with its content."""
    return lambda: {path.name: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}


@pytest.fixture
def command(folder, capfdbinary):
    """Runs a command line in this process, and gives its status, output and error text."""

    def run(line):
        status = main(line.split())
        out, error = capfdbinary.readouterr()
        return status, out, error.decode()

    return run


@pytest.fixture
def start(folder, monkeypatch):
    """Starts a command line as a process of its own, on pipes unless told otherwise."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return lambda line, *flags, **streams: subprocess.Popen(
        [sys.executable, *flags, "-m", "pynq_ntru", *line.split()], **pipes | streams
    )
