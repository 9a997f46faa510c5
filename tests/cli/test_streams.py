"""Standard output gets the result and nothing else, whichever stream is closed or broken."""

import io
from pathlib import Path

import pytest

import pynq_ntru as ntru
from tests.common import keys_for


@pytest.fixture(autouse=True)
def _files(shell):
    ntru.save_keypair(keys_for(), "a")
    Path("note").write_text("hello")


@pytest.mark.parametrize(
    "streams", ["2>&- <&-", pytest.param("2>/dev/full", marks=pytest.mark.long)]
)
def test_a_simulators_build_stays_out_of_the_data(cold_cache, shell, streams):
    result, plain = shell(f"encrypt -k a.pub --design lite note {streams}"), io.BytesIO()
    assert result.returncode == 0 and Path("pids").exists()
    ntru.decrypt_file(io.BytesIO(result.stdout), plain, keys_for())
    assert plain.getvalue() == b"hello"


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("encrypt -k missing note 2>&-", 1),
        ("encrypt --wrong 2>&-", 2),
        ("encrypt -k missing note 2>/dev/full", 1),
        ("keygen --params EES401EP1 -o b 2>&-", 0),
        ("keygen --params EES401EP1 -o b <&- >&- 2>&-", 0),
        ("encrypt -k a.pub -o sealed note >&-", 0),
    ],
)
def test_a_message_that_has_no_place_is_dropped(shell, line, status):
    result = shell(line)
    assert (result.returncode, result.stdout, result.stderr) == (status, b"", b"")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("encrypt -k a.pub note >&-", "standard output is closed"),
        ("list >&-", "standard output is closed"),
        ("list >/dev/full", "No space left"),
        ("encrypt -k a.pub <&-", "standard input is closed"),
        ("encrypt -k a.pub /dev/stdin <&-", "cannot read /dev/stdin"),
    ],
)
def test_data_that_has_no_place_is_an_error(shell, line, cause):
    result = shell(line)
    assert (result.returncode, result.stdout, result.stderr.count(b"\n")) == (1, b"", 1)
    assert cause in result.stderr.decode()
