"""A parameter set's name goes into an encrypted file's header whole, however long it is."""

import hashlib
import io
from types import SimpleNamespace

import pytest

import pynq_ntru as ntru
from pynq_ntru.files import header
from pynq_ntru.files.streams import open_reader

NAMES = ["ntruhps2048509", "ntruhps20485091", "ntruhps20485092", "x" * 255]
KEY_ID = hashlib.sha256(b"key").digest()[:8]


@pytest.fixture(autouse=True)
def _sets_with_long_names(monkeypatch):
    monkeypatch.setattr(header, "PARAMETER_SETS", NAMES)


def key(name):
    params = SimpleNamespace(name=name, ciphertext_bytes=len(b"wrapped"))
    return SimpleNamespace(params=params, to_bytes=lambda: b"key")


def read(data, name):
    with open_reader(io.BytesIO(data)) as reader:
        return header.read_wrapped_secret(reader, key(name))


@pytest.mark.parametrize(
    ("name", "start"), [(NAMES[0], b"\1"), (NAMES[1], b"\2\x0f"), (NAMES[3], b"\2\xff")]
)
def test_only_a_long_name_takes_version_2(name, start):
    data = header.make_header(key(name), b"wrapped")
    assert data == header.MAGIC + start + name.encode() + KEY_ID + b"wrapped"
    assert read(data, name) == b"wrapped"


def test_names_that_differ_only_past_14_bytes_are_told_apart():
    with pytest.raises(ntru.DecryptionError, match=f"wrong key.* for {NAMES[1]} key"):
        read(header.make_header(key(NAMES[1]), b"wrapped"), NAMES[2])


def test_a_short_name_has_no_second_spelling():
    with pytest.raises(ntru.FileFormatError, match="damaged"):
        read(header.MAGIC + b"\2\x0e" + NAMES[0].encode() + KEY_ID + b"wrapped", NAMES[0])
