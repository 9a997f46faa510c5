"""No output destroys a private key, by whatever name or route it reaches one."""

import io
import os
from pathlib import Path

import pytest

import pynq_ntru as ntru
from pynq_ntru.atomic import atomic_output
from pynq_ntru.key_guard import spare_key_at
from tests import stock
from tests.files.test_key_files import HARMLESS
from tests.flow.samples import sample_bundle

# Each command's output is `out.png`, a name that they all take.
COMMANDS = [
    "encrypt -k alice.pub -f -o out.png note",
    "encrypt -k alice.pub -o out.png note",
    "encrypt -k alice.pub --raw -f -o out.png note",
    "decrypt -k alice.key -f -o out.png note.ntru",
    "sweep --force -o out.png",
    "sweep --force --plot out.png",
    "demo --force -o out.png",
    "selftest --design lite --m 8 --force -o out.png",
]


@pytest.fixture(params=["text", "raw"])
def victim(request, folder, keys, other_keys):
    Path("note").write_text("hello")
    ntru.encrypt_file("note", "note.ntru", keys.public)
    return ntru.save_keypair(other_keys, "bob", raw=request.param == "raw")[1]


@pytest.mark.parametrize("place", [os.rename, os.symlink, os.link])
def test_no_command_replaces_one(victim, place, command, snapshot):
    place(victim, "out.png")
    before = snapshot()
    for line in COMMANDS:
        status, _, said = command(line)
        assert (status, snapshot()) == (1, before), line
        assert "out.png holds a private key" in said


def test_no_function_replaces_one(victim, keys, snapshot):
    table = ntru.load_sweep(Path(__file__).parents[1] / "study/samples/sweep-1.csv")
    Path("stream-m12.json").symlink_to(victim)
    before = snapshot()
    for write in (
        lambda: ntru.encrypt_file("note", victim, keys.public, force=True),
        lambda: ntru.decrypt_file("note.ntru", victim, keys, force=True),
        lambda: ntru.save_sweep(table, victim, force=True),
        lambda: sample_bundle().export(Path(), force=True),
    ):
        with pytest.raises(ntru.OutputError, match="holds a private key"):
            write()
        assert snapshot() == before


def test_nor_through_an_open_file(victim, keys, start, snapshot):
    before = snapshot()
    with victim.open("r+b") as file:
        with pytest.raises(ntru.OutputError, match="holds a private key"):
            ntru.encrypt_file(io.BytesIO(b"hello"), file, keys.public)
        assert b"holds a private key" in start("list", stdout=file).communicate()[1]
    assert snapshot() == before


def test_a_key_text_may_be_appended_to(folder, keys):
    with open("alice.key", "ab") as file:
        ntru.encrypt_file(io.BytesIO(b"hello"), file, keys.public)
    assert ntru.load_keypair("alice.key") == keys


def test_nor_one_that_came_during_the_write(folder, keys):
    with pytest.raises(ntru.OutputError, match="private key"), atomic_output("k.key", force=True):
        ntru.save_keypair(keys, "k")
    assert ntru.load_keypair("k.key") == keys


def test_keygen_replaces_the_pair_that_it_names_and_no_other(victim, command, snapshot, other_keys):
    Path("latest.key").symlink_to(victim)
    Path("mixed.pub").write_bytes(victim.read_bytes())
    Path("loop.pub").symlink_to("loop.key")
    before = snapshot()
    for name in ("latest", "mixed", "loop"):
        assert command(f"keygen --params EES401EP1 -f -o {name}")[0] == 1
        assert snapshot() == before
    assert command("keygen --params EES401EP1 -f -o bob")[0] == 0
    assert ntru.load_keypair("bob.key") != other_keys
    assert snapshot().keys() == before.keys()


def test_every_form_that_loads_is_known_and_no_public_key_is(folder):
    private, public = ([], [])
    for change in HARMLESS.values():
        private.append(change(Path("alice.key").read_text()))
        public.append(change(Path("alice.pub").read_text()))
    for name in ntru.PARAMETER_SETS:
        exports = stock.generate(name, b"raw")
        public.append(exports[0])
        private.append(exports[1])
    for content in public:
        Path("file").write_bytes(content)
        spare_key_at("file")
    for content in private:
        Path("file").write_bytes(content)
        with pytest.raises(ntru.OutputError, match="holds a private key"):
            spare_key_at("file")


def test_a_file_that_cannot_be_read_may_be_one(folder, monkeypatch):
    def refuse(_path):
        raise PermissionError

    monkeypatch.setattr(Path, "read_bytes", refuse)  # root, who runs CI, can read anything
    with pytest.raises(ntru.OutputError, match="may be a private key"):
        spare_key_at("alice.pub")
