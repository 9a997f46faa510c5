"""Finding, verifying, unpacking and storing bitstreams."""

import errno
import json
import lzma
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pynq_ntru import paths
from pynq_ntru.errors import FileFormatError, OutputError, OverlayError
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import PYNQ_Z2, ULTRA96
from pynq_ntru.hardware.designs import DESIGNS, sources_digest
from tests.flow.samples import sample_bundle

STREAM = DESIGNS["stream"]


@pytest.fixture(autouse=True)
def empty_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "OVERLAYS", tmp_path / "prebuilt")
    monkeypatch.setattr(paths, "data_dir", lambda: tmp_path / "data")
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")


def ship(**details):
    return sample_bundle(**details).install(paths.OVERLAYS)


def own(**details):
    return sample_bundle(**details).install(catalog.user_folder())


def fill_disk(monkeypatch):
    def fsync(_descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)


def test_no_manifest_means_no_builds():
    assert catalog.builds() == []
    assert catalog.find_build(PYNQ_Z2, STREAM, 8) is None


def test_builds_are_sorted_and_can_be_limited_to_a_board():
    made = [ship(m=16), own(board=ULTRA96), own(m=2), ship(design="lite", m=8)]
    assert catalog.builds() == [made[3], made[2], made[0], made[1]]
    assert catalog.builds(ULTRA96) == [made[1]]


def test_the_users_build_wins_unless_it_is_stale():
    prebuilt = ship()
    mine = own(data=b"mine")
    assert catalog.require_build(PYNQ_Z2, STREAM, 12) == mine
    own(data=b"old", sources_sha256="0" * 64)
    assert catalog.require_build(PYNQ_Z2, STREAM, 12) == prebuilt


def test_a_stale_build_fills_a_gap_with_a_warning():
    mine = own(sources_sha256="0" * 64)
    with pytest.warns(UserWarning, match="other Verilog.*--design stream --m 12"):
        assert catalog.require_build(PYNQ_Z2, STREAM, 12) == mine


@pytest.mark.parametrize("check", [None, catalog.Check("0" * 64, "of another file", "")])
def test_an_unchecked_build_of_the_open_flow_is_not_loaded(check):
    own(check=check)
    with pytest.raises(OverlayError, match=r"never checked.*LUT RAM.*--design stream --m 12"):
        catalog.require_build(PYNQ_Z2, STREAM, 12)
    prebuilt = ship(data=b"sound")
    with pytest.warns(UserWarning, match=r"never checked.*The prebuilt one is used"):
        assert catalog.require_build(PYNQ_Z2, STREAM, 12) == prebuilt


def test_a_build_of_vivados_needs_no_check():
    digest = sources_digest(catalog.build_sources(STREAM, "vivado"))
    mine = own(flow="vivado", check=None, sources_sha256=digest)
    assert catalog.require_build(PYNQ_Z2, STREAM, 12) == mine


def test_a_missing_m_lists_the_others_and_the_command():
    ship(m=8), ship(m=16), ship(design="lite", m=4)
    with pytest.raises(OverlayError, match=r"M = 8, 16\. .*pynq-ntru build --design stream --m 12"):
        catalog.require_build(PYNQ_Z2, STREAM, 12)
    with pytest.raises(OverlayError, match=r"none for any M.*Vivado.*--board Ultra96"):
        catalog.require_build(ULTRA96, STREAM, 8)


@pytest.mark.parametrize(
    "change",
    [
        {"format": 2},
        {"m": "8"},
        {"m": 0},
        {"board": "../x"},
        {"fmax_mhz": float("nan")},
        {"luts": None},
        {"check": True},
        {"check": {"sha256": 1}},
    ],
)
def test_a_bad_entry_is_refused(change):
    manifest = ship().folder / "manifest.json"
    manifest.write_text(json.dumps([json.loads(manifest.read_text())[0] | change]))
    with pytest.raises(FileFormatError, match=r"manifest\.json"):
        catalog.builds()


def test_keys_from_a_later_release_are_ignored():
    build = ship()
    (build.folder / "manifest.json").write_text(json.dumps([build.to_entry() | {"new": 1}]))
    assert catalog.builds() == [build]


@pytest.mark.parametrize("text", ["[{", "{}", "[1]"])
def test_a_damaged_user_manifest_hides_nothing_prebuilt_and_is_not_overwritten(text):
    prebuilt, manifest = ship(), own(m=3).folder / "manifest.json"
    manifest.write_text(text)
    with pytest.warns(UserWarning, match="your own builds are left out"):
        assert catalog.builds() == [prebuilt]
    with pytest.raises(FileFormatError):
        own(m=5)
    assert manifest.read_text() == text


def test_unpack_gives_a_bit_beside_a_hwh():
    bit = catalog.unpack(ship())
    assert bit.name == "stream-m12.bit" and bit.is_relative_to(paths.cache_dir())
    assert bit.read_bytes() == sample_bundle().bit
    assert bit.with_suffix(".hwh").read_bytes() == sample_bundle().hwh


@pytest.mark.parametrize("suffix", [".bit", ".hwh"])
def test_a_damaged_cache_is_mended(suffix):
    build = ship()
    cached = catalog.unpack(build).with_suffix(suffix)
    whole = cached.read_bytes()
    cached.write_bytes(whole[:-1] + b"?")
    catalog.unpack(build)
    assert cached.read_bytes() == whole


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("xz_path", lambda data: data[:40]),
        ("xz_path", lambda data: b"not xz at all"),
        ("xz_path", lambda data: lzma.compress(b"another bitstream")),
        ("hwh_path", lambda data: data + b" "),
    ],
)
def test_a_damaged_file_is_named(file, damage):
    build = ship()
    path = getattr(build, file)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(OverlayError, match=f"{path.name} is damaged.*install pynq-ntru again"):
        catalog.unpack(build)
    assert not list(paths.cache_dir().rglob("*.bit"))


def test_a_missing_file_is_named():
    build = own()
    build.xz_path.unlink()
    with pytest.raises(OverlayError, match=r"cannot read .*bit\.xz.*pynq-ntru build"):
        catalog.unpack(build)


def test_a_full_disk_loses_nothing(monkeypatch):
    build = own()
    with monkeypatch.context() as patch:
        fill_disk(patch)
        with pytest.raises(OverlayError, match="No space left"):
            catalog.unpack(build)
        with pytest.raises(OutputError, match="No space left"):
            own(data=b"newer")
    assert catalog.builds() == [build]
    assert catalog.unpack(build).read_bytes() == sample_bundle().bit


def test_writers_at_the_same_time_all_succeed():
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda m: own(m=m), range(1, 9)))
        unpacked = set(pool.map(catalog.unpack, [made[0]] * 8))
    assert catalog.builds() == made
    assert [path.read_bytes() for path in unpacked] == [sample_bundle().bit]


def test_the_catalog_needs_neither_pynq_nor_the_flow():
    code = "import sys, pynq_ntru.hardware.catalog; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"pynq", "pynq_ntru.flow", "pandas", "matplotlib"} & set(run.stdout.split())
