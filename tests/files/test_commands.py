import os
import pty
import random
import resource
import signal
from pathlib import Path

import pytest

import pynq_ntru as ntru

DATA = random.Random(2).randbytes(600_000)


@pytest.fixture(autouse=True)
def files(folder, keys):
    Path("data").write_bytes(DATA)
    ntru.encrypt_file("data", "data.ntru", keys.public)


def test_from_keygen_to_plain_text(command):
    status, out, said = command("keygen --params ees1087ep2 -o bob")
    assert (status, out) == (0, b"")
    assert "bob.pub" in said and "EES1087EP2" in said
    assert command("encrypt -k bob.pub -o sealed data") == (0, b"", "")
    assert command("decrypt -k bob.key sealed") == (0, DATA, "")
    assert command("decrypt -k bob.key -o /dev/null sealed") == (0, b"", "")


def test_raw_keys_and_blocks(command):
    Path("note").write_bytes(b"short")
    command("keygen --raw --params EES1087EP1 -o c")
    assert "EES1087EP1 or EES1087EP2" in command("encrypt --raw -k c.pub note")[2]
    assert command("encrypt --raw -k c.pub --params EES1087EP1 -o block note")[0] == 0
    assert Path("block").stat().st_size == 1495
    Path("c.pub").rename("moved")
    assert command("decrypt --raw -k c.key --public moved block") == (0, b"short", "")


@pytest.mark.parametrize("overlay", ["lite --m 8", "stream --m 8", "sves"])
def test_overlays_and_software_read_each_other(command, overlay):
    assert command(f"encrypt -k alice.pub --design {overlay} --verify -o sealed data")[0] == 0
    assert command("decrypt -k alice.key sealed")[:2] == (0, DATA)
    assert command(f"decrypt -k alice.key --design {overlay} data.ntru")[:2] == (0, DATA)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("keygen -o alice", "--force"),
        ("keygen -o -", "not a pipe"),
        ("keygen -o new --params EES400", "choose from EES401EP1"),
        ("keygen -o nowhere/new", "No such file"),
        ("encrypt -k alice.key data", "is a private key"),
        ("decrypt -k alice.pub data.ntru", "is a public key"),
        ("decrypt -k data.ntru alice.key", "is an encrypted file, not a key"),
        ("encrypt -k alice.pub -o data.ntru data", "--force"),
        ("encrypt -k alice.pub --force -o data data", "is the input"),
        ("encrypt -k alice.pub --force -o alice.pub data", "is the key file"),
        ("decrypt -k alice.key --force -o ./alice.key data.ntru", "is the key file"),
        ("encrypt -k alice.pub -o new/. data", "names a folder"),
        ("encrypt -k alice.pub --m 8 -o new data", "need a --design"),
        ("encrypt -k alice.pub -o /dev/full data", "No space left"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(command, snapshot, line, message):
    before = snapshot()
    status, out, said = command(line)
    assert (status, out, said.count("\n")) == (1, b"", 1)
    assert message in said
    assert snapshot() == before


def test_a_pipeline_needs_nothing_heavy(start):
    with (
        open("data", "rb") as data,
        start("encrypt -k alice.pub", stdin=data) as first,
        start("decrypt -k alice.key -o - -", "-X", "importtime", stdin=first.stdout) as second,
    ):
        out, log = second.communicate()
    assert (first.returncode, second.returncode, out) == (0, 0, DATA)
    imported = {line.rpartition("|")[2].strip() for line in log.decode().splitlines()}
    assert "cryptography" in imported
    assert not imported & {"numpy", "pynq", "pandas", "matplotlib"}


def test_a_pipe_gets_an_authentic_prefix_and_a_failure(start):
    process = start("decrypt -k alice.key")
    out, said = process.communicate(Path("data.ntru").read_bytes()[:-1])
    assert (process.returncode, out) == (1, DATA[: 2 * 262_144])
    assert b"cut short" in said


def test_a_reader_that_leaves_ends_it_quietly(start):
    with start("encrypt -k alice.pub /dev/zero") as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGINT, 130)]
)
def test_a_signal_leaves_no_plain_text(start, snapshot, number, status):
    before = snapshot()
    heed = lambda: signal.signal(number, signal.SIG_DFL)  # noqa: E731
    with start("decrypt -k alice.key --force -o data", preexec_fn=heed) as process:
        process.stdin.write(Path("data.ntru").read_bytes())  # returns once chunks are being read
        process.stdin.flush()
        process.send_signal(number)
        assert process.wait(timeout=60) == status
    assert snapshot() == before


def test_not_even_sigkill_leaves_plain_text(start, snapshot):
    try:
        os.close(os.open(".", os.O_WRONLY | os.O_TMPFILE))
    except OSError:
        pytest.skip("this file system has no unnamed files")
    before = snapshot()
    with start("decrypt -k alice.key -o new") as process:
        process.stdin.write(Path("data.ntru").read_bytes())
        process.stdin.flush()
        process.kill()
    assert (process.returncode, snapshot()) == (-signal.SIGKILL, before)


def test_a_write_that_fails_midway_leaves_nothing(start, snapshot):
    before = snapshot()
    limit = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))  # noqa: E731
    process = start("encrypt -k alice.pub -o new data", preexec_fn=limit)
    assert process.communicate()[1] == b"pynq-ntru: cannot write new: File too large\n"
    assert snapshot() == before


def test_a_terminal_gets_text_only(start, keys):
    Path("note").write_text("hello")
    ntru.encrypt_file("note", "note.ntru", keys.public)
    screen, terminal = pty.openpty()
    for line in ("encrypt -k alice.pub note", "decrypt -k alice.key data.ntru"):
        assert b"is a terminal" in start(line, stdout=terminal).communicate()[1]
    assert b"name the file" in start("decrypt -k alice.key", stdin=terminal).communicate()[1]
    assert start("decrypt -k alice.key note.ntru", stdout=terminal).communicate()[1] == b""
    assert os.read(screen, 100) == b"hello"
    os.close(screen)
    os.close(terminal)
