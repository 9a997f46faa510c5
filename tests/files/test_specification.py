"""The stored samples, read by the package and by a reader written from docs/formats.md alone."""

import base64
import hashlib
import hmac
import io
import re
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

import pynq_ntru as ntru
from tests import stock

SAMPLES = Path(__file__).parent / "samples"
NOTE = b"Stored in format version 1, to be read for ever.\n"
CONTENTS = {
    "v1-empty.ntru": b"",
    "v1-note.ntru": NOTE,
    "v1-two-chunks.ntru": bytes(i % 251 for i in range(262_144 + 100)),
}


def read_key(path, kind):
    text = re.sub(rb"[^!-~]|>", b"", path.read_bytes()).decode()
    name, body = re.search(
        rf"-----BEGINPYNQ-NTRU{kind}KEY-----Version:1Parameters:(EES\d+EP\d)(.*?)-----END", text
    ).groups()
    body = base64.b64decode(body)
    exports, checksum = body[:-8], body[-8:]
    assert checksum == hashlib.sha256(f"{kind} 1 {name}\n".encode() + exports).digest()[:8]
    split = 4 + (11 * int(name[3:-3]) + 7) // 8
    return name, exports[:split], exports[split:]


def read_file(data, name, public, private):
    size = 32 + len(public) - 4
    header, rest = data[:size], data[size:]
    assert header[:10] == bytes.fromhex("89 4E 54 52 55 0D 0A 1A 0A 01")
    assert header[10:24] == name.encode().ljust(14, b"\0")
    assert header[24:32] == hashlib.sha256(public).digest()[:8]
    secret = stock.decrypt(name, public, private, header[32:])
    assert len(secret) == 32
    extracted = hmac.digest(header, secret, "sha256")
    cipher = ChaCha20Poly1305(hmac.digest(extracted, b"pynq-ntru file 1\x01", "sha256"))
    plain = b""
    for i in range(len(rest) // 262_160 + 1):
        piece = rest[i * 262_160 :][:262_160]
        plain += cipher.decrypt(i.to_bytes(11, "big") + bytes([len(piece) < 262_160]), piece, None)
    assert len(data) == size + len(plain) + 16 * (len(plain) // 262_144 + 1)
    return plain


def test_the_stored_keys_are_libntrus():
    public, private = stock.generate("EES1087EP2", b"sample")
    assert read_key(SAMPLES / "v1.key", "PRIVATE") == ("EES1087EP2", public, private)
    assert read_key(SAMPLES / "v1.pub", "PUBLIC") == ("EES1087EP2", public, b"")
    assert ntru.load_public_key(SAMPLES / "v1.pub").to_bytes() == public
    assert ntru.load_keypair(SAMPLES / "v1.key").private.to_bytes() == private


def test_keys_are_still_written_as_stored(tmp_path):
    for path in ntru.save_keypair(ntru.load_keypair(SAMPLES / "v1.key"), tmp_path / "v1"):
        assert path.read_bytes() == (SAMPLES / path.name).read_bytes()


@pytest.mark.parametrize("name", CONTENTS)
def test_both_readers_decrypt_a_stored_file(name):
    data = (SAMPLES / name).read_bytes()
    assert read_file(data, *read_key(SAMPLES / "v1.key", "PRIVATE")) == CONTENTS[name]
    out = io.BytesIO()
    ntru.decrypt_file(SAMPLES / name, out, ntru.load_keypair(SAMPLES / "v1.key"))
    assert out.getvalue() == CONTENTS[name]


@pytest.mark.parametrize("params", ntru.PARAMETER_SETS)
def test_what_is_written_today_follows_the_specification(params, tmp_path):
    public, private = ntru.save_keypair(ntru.generate_keypair(params, b"today"), tmp_path / "k")
    data, out = bytes(range(256)) * 2048, io.BytesIO()  # two full chunks, so an empty third
    ntru.encrypt_file(io.BytesIO(data), out, ntru.load_public_key(public))
    assert read_file(out.getvalue(), *read_key(private, "PRIVATE")) == data
