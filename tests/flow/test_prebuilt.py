"""The shipped overlays: all there, whole, of today's Verilog, and within their targets."""

import hashlib
import lzma

import pytest

from pynq_ntru import paths
from pynq_ntru.flow import prebuilt
from pynq_ntru.flow.bitfile import BitFile
from pynq_ntru.hardware import catalog
from pynq_ntru.hardware.boards import PYNQ_Z2
from pynq_ntru.hardware.designs import DESIGNS, shipped_overlays
from pynq_ntru.hardware.hwh import render_hwh
from tests.flow.samples import sample_bundle
from tools import overlay_table

BUILDS = {build.stem: build for build in catalog.read_manifest(paths.OVERLAYS)}
each_build = pytest.mark.parametrize("build", BUILDS.values(), ids=BUILDS)

SYNC_WORD = bytes.fromhex("aa995566")
WRITE_XC7Z020_IDCODE = bytes.fromhex("30018001 03727093")
ORACLES = {
    "ntru": ("12", "libntru"),
    "ntt": ("numpy", "KEMs"),
    "mlkem": ("3 sets", "software"),
    "rsa": ("Python's pow", "CRT"),
}


def test_the_folder_holds_the_promised_overlays_and_no_others():
    assert list(BUILDS) == [design.stem(m) for design, m in shipped_overlays()]
    promised = {f"lite-m{m}" for m in (1, 2, 4, 8, 16)}
    promised |= {f"stream-m{m}" for m in (1, 2, 4, 6, 8, 10, 16, 32, 64)}
    promised |= {f"ntt-m{m}" for m in (1, 2, 4)}
    promised |= {design.stem(design.default_m) for design in DESIGNS.values() if design.shipped}
    assert promised <= BUILDS.keys()
    files = {path for build in BUILDS.values() for path in (build.xz_path, build.hwh_path)}
    assert set((paths.OVERLAYS / PYNQ_Z2.name).iterdir()) == files


@each_build
def test_is_not_stale(build):
    assert not build.stale, "run `make overlays`"
    hwh = render_hwh(build.board, build.design, build.m)
    assert build.hwh_path.read_text() == hwh, "run `make overlays`"


@each_build
def test_was_checked_from_its_own_bits(build):
    assert build.check, "run `make overlays`"
    assert (
        build.check.sha256
        == hashlib.sha256(lzma.decompress(build.xz_path.read_bytes())).hexdigest()
    )
    assert "proved equal" in build.check.proved
    assert all(word in build.check.known_answers for word in ORACLES[build.design.family])


@each_build
def test_is_a_whole_bitstream_for_the_part(build):
    bit = BitFile.parse(catalog.read_files(build)[0])
    assert (bit.design.split(";")[0], bit.part) == (build.stem, PYNQ_Z2.part)
    assert 0 < bit.data.index(SYNC_WORD) < bit.data.index(WRITE_XC7Z020_IDCODE) < 400
    assert "unknown" not in build.tools.values()


@each_build
def test_meets_its_clock(build):
    assert build.fmax_mhz >= build.design.target_mhz(build.m)


@pytest.mark.parametrize(
    ("name", "mhz"),
    [
        *(("lite-m16", 150), ("stream-m16", 150), ("stream-m64", 125)),
        *(("sves-m128", 110), ("sves-array-m48", 110), ("ntt-m4", 137.5), ("mlkem-m1", 137.5)),
        *(("lite-m1", 150), ("stream-m1", 150), ("stream-m32", 125), ("rsa-m64", 137.5)),
    ],
)
def test_its_design_asks_for_the_promised_clock(name, mhz):
    assert BUILDS[name].design.target_mhz(BUILDS[name].m) >= mhz


@pytest.mark.parametrize(
    ("name", "luts", "tiles"),
    [
        *(("lite-m8", 1094, 8), ("stream-m8", 2200, 8), ("sves-m128", 25000, 140)),
        *(("ntt-m4", 5500, 140), ("mlkem-m1", 18000, 140)),
    ],
)
def test_meets_its_area(name, luts, tiles):
    assert BUILDS[name].luts <= luts and BUILDS[name].bram_tiles <= tiles


def test_the_docs_give_the_manifests_figures():
    page = (paths.OVERLAYS.parent / "docs/overlays.md").read_text()
    assert f"\n\n{overlay_table.render_table(BUILDS.values())}\n" in page


def test_only_stale_damaged_or_unchecked_overlays_are_rebuilt(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "OVERLAYS", tmp_path / "overlays")
    sample_bundle(m=1).install(paths.OVERLAYS)
    sample_bundle(m=2, sources_sha256="0" * 64).install(paths.OVERLAYS)
    sample_bundle(m=4).install(paths.OVERLAYS).xz_path.write_bytes(b"")
    sample_bundle(m=8, check=None).install(paths.OVERLAYS)
    rebuilt = []

    def rebuild(design, m, _seeds, _keep):
        rebuilt.append(m)
        return sample_bundle(design.name, m).install(paths.OVERLAYS)

    monkeypatch.setattr(prebuilt, "rebuild", rebuild)
    assert prebuilt.main([f"stream-m{m}" for m in (1, 2, 4, 6, 8)]) == 0
    assert rebuilt == [2, 4, 6, 8]
    kept = catalog.read_manifest(paths.OVERLAYS)[0]
    assert catalog.read_files(kept)[1].decode() == render_hwh(PYNQ_Z2, DESIGNS["stream"], 1)


def test_only_the_table_of_figures_is_rewritten(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "OVERLAYS", tmp_path / "overlays")
    build = sample_bundle(route_throughs=7).install(paths.OVERLAYS)
    page, rest = tmp_path / "docs/overlays.md", "\n| Overlay | Use |\n|---|---|\n| a | b |\n"
    page.parent.mkdir()
    page.write_text(f"Text\n\n{overlay_table.render_table([])}| old |\n{rest}")
    overlay_table.update(page)
    assert page.read_text() == f"Text\n\n{overlay_table.render_table([build])}{rest}"
