import base64
import os
import re
import textwrap
from email.message import EmailMessage
from pathlib import Path

import pytest

import pynq_ntru as ntru
from tests import stock

HARMLESS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
    "indented": lambda text: textwrap.indent(text, "\t  ").encode(),
    "quoted": lambda text: textwrap.indent(text, "> > ").encode(),
    "one line": lambda text: " ".join(text.split()).encode(),
    "rewrapped": lambda text: textwrap.fill(text, 27).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "letter case": lambda text: text.replace(
        "Parameters: EES401EP", "parameters: ees401ep"
    ).encode(),
    "in a letter": lambda text: f"Grüße,\nmy key:\n{text}-- \nsent from a board".encode("cp1252"),
    "quoted again": lambda text: (text + textwrap.indent(text, "> ")).encode(),
    "then a shortened quote": lambda text: (text + textwrap.indent(text[:300], "> ")).encode(),
    "after a shortened quote": lambda text: f"> {text[:300]}[...]\n{text}".encode(),
    "between bad copies": lambda text: (without_line(text, 6) + text + text[:45]).encode(),
    "with a later version": lambda text: (text.replace("n: 1", "n: 2") + text).encode(),
}


def without_line(text, number):
    lines = text.splitlines(keepends=True)
    del lines[number]
    return "".join(lines)


HARMFUL = {
    "checksum does not match": lambda text: without_line(text, 6),
    "breaks off": lambda text: text[:300],
    "lost or added": lambda text: text[:200] + "!" + text[200:],
    "Version line": lambda text: without_line(text, 1),
    "names no parameter set": lambda text: text.replace("EES401", "EES402"),
    "checksum": lambda text: text.replace("EES401", "EES449"),
    "version 2.*upgrade": lambda text: text.replace("Version: 1", "Version: 2\nCipher: new"),
    "is empty": lambda text: "",
    "no BEGIN PYNQ-NTRU line": lambda text: text.replace("PYNQ-NTRU ", ""),
}


@pytest.mark.parametrize("change", HARMLESS)
def test_keys_survive_mail_and_editors(folder, keys, change):
    for path in (folder / "alice.pub", folder / "alice.key"):
        path.write_bytes(HARMLESS[change](path.read_text()))
    assert ntru.load_public_key("alice.pub") == keys.public
    assert ntru.load_keypair("alice.key") == keys


@pytest.mark.parametrize("message", HARMFUL)
def test_real_damage_is_named_and_no_key_is_shown(folder, message):
    for name, load in (("alice.pub", ntru.load_public_key), ("alice.key", ntru.load_keypair)):
        Path(name).write_text(HARMFUL[message](Path(name).read_text()))
        with pytest.raises(ntru.FileFormatError, match=f"{name}: .*{message}") as caught:
            load(name)
        assert not re.search(r"[\w+/]{20}", str(caught.value))


@pytest.mark.parametrize("greeting", ["", "\n", "Hi"])
def test_a_key_inside_encoded_mail_gets_a_hint(folder, greeting):
    text = greeting + Path("alice.pub").read_text()
    Path("bare").write_bytes(base64.encodebytes(text.encode()))
    with pytest.raises(ntru.FileFormatError, match="encoded as base64"):
        ntru.load_public_key("bare")
    for encoding in ("base64", "quoted-printable"):
        mail = EmailMessage()
        mail.set_content(text.replace("\n", " "), cte=encoding)
        Path("saved.eml").write_bytes(bytes(mail))
        with pytest.raises(ntru.FileFormatError, match=f"encoded as {encoding}.*open the message"):
            ntru.load_public_key("saved.eml")


@pytest.mark.parametrize("raw", [False, True])
def test_the_wrong_half_is_named(folder, keys, raw):
    public, private = ntru.save_keypair(keys, "k", raw=raw)
    with pytest.raises(ntru.InvalidKeyError, match="is a public key, where a private"):
        ntru.load_keypair(public)
    with pytest.raises(ntru.InvalidKeyError, match="is a private key, where a public"):
        ntru.load_public_key(private)


def test_two_keys_in_a_file_are_not_guessed_between(folder, keys, other_keys):
    ntru.save_keypair(other_keys, "bob")
    Path("all").write_text(
        "".join(Path(n).read_text() for n in ("alice.pub", "bob.pub", "bob.key"))
    )
    with pytest.raises(ntru.FileFormatError, match="2 different keys"):
        ntru.load_public_key("all")
    assert ntru.load_keypair("all") == other_keys


@pytest.mark.parametrize("params", ntru.PARAMETER_SETS)
def test_libntrus_exports_load(folder, params):
    public, private = stock.generate(params, b"raw")
    Path("c.pub").write_bytes(public)
    Path("c.priv").write_bytes(private)
    keys = ntru.load_keypair("c.priv")
    assert (keys.public.to_bytes(), keys.private.to_bytes()) == (public, private)
    assert ntru.load_public_key("c.pub", params) == keys.public
    assert [path.read_bytes() for path in ntru.save_keypair(keys, "k", raw=True)] == [
        public,
        private,
    ]


def test_a_private_export_needs_its_own_public_key(folder, keys, other_keys):
    Path("lone").write_bytes(keys.private.to_bytes())
    with pytest.raises(ntru.InvalidKeyError, match=r"lone\.pub.*--public"):
        ntru.load_keypair("lone")
    assert ntru.load_keypair("lone", public="alice.pub") == keys
    Path("lone.pub").write_bytes(other_keys.public.to_bytes())
    with pytest.raises(ntru.InvalidKeyError, match="do not belong together"):
        ntru.load_keypair("lone")


def test_params_must_agree_with_the_file(folder, keys):
    assert ntru.load_public_key("alice.pub", "ees401ep1") == keys.public
    with pytest.raises(ntru.InvalidKeyError, match="for EES401EP1, not for EES449EP1"):
        ntru.load_keypair("alice.key", "EES449EP1")


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/dev/zero", "over 1 MiB"),
        ("missing", "cannot read missing"),
        (".", "Is a directory"),
        (b"alice.pub", "must be a path"),
        ("-----BEGIN PYNQ-NTRU PRIVATE KEY-----\nsecret", "not a file's content$"),
    ],
)
def test_what_is_no_key_file_is_refused(folder, path, message):
    with pytest.raises(ntru.NtruError, match=message):
        ntru.load_public_key(path)


def test_only_the_owner_reads_a_private_key(folder, keys):
    Path("alice.key").chmod(0o644)
    before = os.umask(0)
    try:
        paths = ntru.save_keypair(keys, "alice", force=True)
    finally:
        os.umask(before)
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o666, 0o600]


@pytest.mark.parametrize("gone", ["alice.pub", "alice.key"])
def test_one_existing_half_stops_both(folder, other_keys, snapshot, gone):
    Path(gone).unlink()
    before = snapshot()
    with pytest.raises(ntru.OutputError, match="exists already"):
        ntru.save_keypair(other_keys, "alice")
    assert snapshot() == before


def test_a_dot_in_the_name_stays_and_a_folder_is_no_name(folder, keys):
    assert ntru.save_keypair(keys, "a.b") == (Path("a.b.pub"), Path("a.b.key"))
    for name in ("", ".", "keys/"):
        with pytest.raises(ntru.ArgumentError, match="need a name"):
            ntru.save_keypair(keys, name)
