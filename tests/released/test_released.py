"""What a release offered still works, and what it stored still opens.

Each folder here was written by the release that it is named for, and is never edited.
"""

import io
import json
import pickle
from pathlib import Path

import pandas as pd
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.catalog import read_manifest
from tests.released.port import exchange
from tests.released.surface import surface

MESSAGE = b"Stored by a release, to be read for ever."


@pytest.fixture(params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda path: path.name)
def release(request):
    return request.param


def read_json(path):
    return json.loads(path.read_text())


def test_names_signatures_flags_and_registers(release):
    promised, offered = read_json(release / "surface.json"), surface()
    assert {name: offered.get(name, "gone") for name in promised} == promised


@pytest.mark.parametrize("design", ["lite", "stream", "sves"])
def test_each_packet_gets_the_same_response(release, design):
    packets = [each for each in read_json(release / "packets.json") if design in each["designs"]]
    assert packets
    with ntru.NtruOverlay(design, simulate=True) as fpga:
        fpga.soft_reset()
        for packet in packets:
            response = exchange(fpga, bytes.fromhex(packet["request"]))
            assert response.hex() == packet["response"], packet["name"]


@pytest.mark.parametrize(("key", "file"), [("text.key", "file.ntru"), ("raw.key", "raw.ntru")])
def test_keys_and_ciphertexts(release, key, file):
    keys, plain = ntru.load_keypair(release / key), io.BytesIO()
    assert ntru.load_public_key((release / key).with_suffix(".pub")) == keys.public
    ntru.decrypt_file(release / file, plain, keys, raw=file == "raw.ntru")
    assert plain.getvalue() == MESSAGE


def test_pickled_keys(release):
    keys, params = pickle.loads((release / "keys.pickle").read_bytes())
    assert keys == ntru.load_keypair(release / "text.key")
    assert params == keys.params


def test_sweep_table(release):
    table, plainly = ntru.load_sweep(release / "sweep.csv"), pd.read_csv(release / "sweep.csv")
    assert set(table.design) == {"lite", "stream", "sves"}
    for column in plainly.select_dtypes("number").dropna(axis="columns"):
        assert list(table[column]) == pytest.approx(list(plainly[column]))


def test_build_manifest(release):
    entries = read_json(release / "manifest.json")
    found = [build.to_entry() for build in read_manifest(release)]
    assert len(found) == len(entries) == 16
    for entry, build in zip(entries, found, strict=True):
        assert entry.items() <= build.items()
