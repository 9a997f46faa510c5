import io
import os
import random
import threading
from pathlib import Path

import pytest

import pynq_ntru as ntru
from pynq_ntru.files.chunks import CHUNK_BYTES as CHUNK
from pynq_ntru.files.chunks import seal_chunks
from pynq_ntru.files.header import make_header
from pynq_ntru.files.streams import Reader, Writer
from tests import stock

HEADER, SEALED = 32 + 552, CHUNK + 16
DATA = random.Random(1).randbytes(2 * CHUNK + 1000)


def through(function, data, key, **options):
    out = io.BytesIO()
    function(io.BytesIO(data), out, key, **options)
    return out.getvalue()


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 1]) + data[offset + 1 :]


@pytest.fixture(scope="module")
def sealed(keys):
    return through(ntru.encrypt_file, DATA, keys.public)


@pytest.mark.parametrize("size", [0, 1, CHUNK - 16, CHUNK - 1, CHUNK, CHUNK + 1, 2 * CHUNK])
def test_any_size_comes_back(folder, keys, size):
    Path("in").write_bytes(DATA[:size])
    ntru.encrypt_file("in", "in.ntru", keys.public)
    ntru.decrypt_file(Path("in.ntru"), Path("out"), keys)
    assert Path("out").read_bytes() == DATA[:size]
    assert Path("out").stat().st_mode & 0o777 == 0o600


def test_each_file_has_a_fresh_secret(keys):
    files = [through(ntru.encrypt_file, b"", keys.public) for _ in range(2)]
    assert len({ntru.decrypt(file[32:HEADER], keys) for file in files}) == 2


# What is done to the header and the three chunks, and what the error must say.
ATTACKS = {
    "empty": (lambda h, a, b, c: b"", "empty"),
    "cut in the magic": (lambda h, a, b, c: h[:4], "cut short"),
    "cut in the header": (lambda h, a, b, c: h[:-1], "cut short"),
    "header alone": (lambda h, a, b, c: h, "cut short"),
    "cut between chunks": (lambda h, a, b, c: h + a + b, "cut short"),
    "cut by a byte": (lambda h, a, b, c: h + a + b + c[:-1], "cut short"),
    "reordered": (lambda h, a, b, c: h + b + a + c, f"chunk at byte {HEADER} "),
    "chunk dropped": (lambda h, a, b, c: h + a + c, f"chunk at byte {HEADER + SEALED} "),
    "chunk repeated": (lambda h, a, b, c: h + a + a + b + c, "not authentic"),
    "extended": (lambda h, a, b, c: h + a + b + c + b"\n", "extended"),
    "twice over": (lambda *parts: b"".join(parts) * 2, "extended"),
    "altered": (lambda h, a, b, c: h + a + flipped(b, 7) + c, "altered"),
    "secret altered": (lambda h, a, b, c: flipped(h, 99) + a + b + c, "header is not authentic"),
    "text mode": (lambda *parts: b"".join(parts).replace(b"\n", b"\r\n"), "text mode"),
    "newer": (lambda h, a, b, c: h[:9] + b"\3", "version 3.*upgrade"),
    "set respelled": (lambda h, a, b, c: h.replace(b"EES", b"ees", 1) + a + b + c, "damaged"),
    "plain text": (lambda h, a, b, c: b"hello, world", "not a pynq-ntru encrypted file"),
}


@pytest.mark.parametrize("attack", ATTACKS)
def test_a_changed_file_is_refused_and_leaves_nothing(folder, keys, sealed, snapshot, attack):
    change, message = ATTACKS[attack]
    chunks = [sealed[start : start + SEALED] for start in range(HEADER, len(sealed), SEALED)]
    Path("in").write_bytes(change(sealed[:HEADER], *chunks))
    Path("old").write_bytes(b"old")
    before = snapshot()
    for target in ("new", "old"):
        with pytest.raises((ntru.DecryptionError, ntru.FileFormatError), match=message):
            ntru.decrypt_file("in", target, keys, force=True)
    assert snapshot() == before


def test_an_open_target_gets_authentic_chunks_only(keys, sealed):
    out = io.BytesIO()
    with pytest.raises(ntru.DecryptionError):
        ntru.decrypt_file(io.BytesIO(flipped(sealed, HEADER + 2 * SEALED - 1)), out, keys)
    assert out.getvalue() == DATA[:CHUNK]


def test_chunks_are_bound_to_their_header(keys, sealed):
    rewrapped = ntru.encrypt(ntru.decrypt(sealed[32:HEADER], keys), keys.public)
    with pytest.raises(ntru.DecryptionError, match="not authentic"):
        through(ntru.decrypt_file, sealed[:32] + rewrapped + sealed[HEADER:], keys)


@pytest.mark.parametrize("secret", [b"", b"short"])
def test_a_secret_of_another_length_is_refused(keys, secret):
    header, body = make_header(keys.public, ntru.encrypt(secret, keys.public)), io.BytesIO()
    seal_chunks(secret, header, Reader(io.BytesIO(b"data"), "in"), Writer(body, "out"))
    with pytest.raises(ntru.DecryptionError, match="header is not authentic"):
        through(ntru.decrypt_file, header + body.getvalue(), keys)


def test_the_wrong_key_is_named(sealed, other_keys):
    for wrong in (other_keys, ntru.generate_keypair("EES541EP1", b"carol")):
        with pytest.raises(ntru.DecryptionError, match=f"wrong key.*EES401EP1.*{wrong.params}"):
            through(ntru.decrypt_file, sealed, wrong)


def test_raw_blocks_are_libntrus(keys, sealed):
    public, private, message = keys.public.to_bytes(), keys.private.to_bytes(), DATA[:60]
    block = through(ntru.encrypt_file, message, keys.public, raw=True)
    assert stock.decrypt("EES401EP1", public, private, block) == message
    block = stock.encrypt("EES401EP1", public, message, stock.SeededRng(1))
    assert through(ntru.decrypt_file, block, keys, raw=True) == message

    with pytest.raises(ntru.ArgumentError, match="at most 60 bytes"):
        ntru.encrypt_file("/dev/zero", io.BytesIO(), keys.public, raw=True)
    for data, text in ((block + b"\n", "has more"), (block[1:], "551"), (sealed, "drop --raw")):
        with pytest.raises(ntru.DecryptionError, match=text):
            through(ntru.decrypt_file, data, keys, raw=True)
    with pytest.raises(ntru.FileFormatError, match="use --raw"):
        through(ntru.decrypt_file, block, keys)


@pytest.mark.parametrize("blocking", [True, False])
def test_short_reads_and_writes_lose_nothing(keys, blocking):
    ends, out = os.pipe(), io.BytesIO()
    for end in ends:
        os.set_blocking(end, blocking)

    def send():
        with open(ends[1], "wb", buffering=0) as pipe:
            ntru.encrypt_file(io.BytesIO(DATA), pipe, keys.public)

    sender = threading.Thread(target=send)
    sender.start()
    with open(ends[0], "rb", buffering=0) as pipe:
        ntru.decrypt_file(pipe, out, keys)
    sender.join()
    assert out.getvalue() == DATA


def test_the_input_is_never_the_output(folder, keys):
    Path("in").write_bytes(b"data")
    Path("soft").symlink_to("in")
    os.link("in", "hard")
    with open("in", "ab") as appending:
        for target in ("./in", "soft", "hard", appending):
            with pytest.raises(ntru.OutputError, match="is the input"):
                ntru.encrypt_file("in", target, keys.public, force=True)
    assert Path("in").read_bytes() == b"data"


def test_wrong_arguments_are_named(folder, keys):
    for call, message in (
        (lambda: ntru.encrypt_file(b"data", "out", keys.public), "path or a file.*not bytes"),
        (lambda: ntru.encrypt_file(io.StringIO("text"), "out", keys.public), "binary mode"),
        (lambda: ntru.encrypt_file(io.BytesIO(), "out", "alice.pub"), "load_public_key"),
        (lambda: ntru.decrypt_file(io.BytesIO(), "out", keys.public), "load_keypair"),
        (lambda: ntru.encrypt_file("missing", "out", keys.public), "cannot read missing"),
    ):
        with pytest.raises(ntru.NtruError, match=message):
            call()
    assert not Path("out").exists()
