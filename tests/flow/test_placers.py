"""The choice of a placer, as nextpnr is told of it."""

from types import SimpleNamespace

import pytest

from pynq_ntru.flow import placers, routing


class NextpnrCalledError(Exception):
    pass


def nextpnr_arguments(ffs, work, luts=0):
    def run(_tool, arguments, *_):
        raise NextpnrCalledError(" ".join(arguments))

    placer = placers.placer_for(SimpleNamespace(ffs=ffs, luts=luts))
    with pytest.raises(NextpnrCalledError) as stop:
        routing.place_and_route(work / "unplaced.json", placer, SimpleNamespace(run=run), 110, 1)
    return str(stop.value)


def test_a_small_design_is_shown_the_pins_of_the_ps7(tmp_path):
    arguments = nextpnr_arguments(placers.CROWDED_FFS, tmp_path)
    assert "--placer static" not in arguments
    steps = {"pre-pack": "packing", "pre-place": "placing", "pre-route": "routing"}
    for step, hook in ((step, f"before_{name}.py") for step, name in steps.items()):
        assert f"--{step}={hook}" in arguments
        assert (tmp_path / hook).exists()


def test_a_crowded_design_gets_the_electrostatic_placer_and_no_stand_ins(tmp_path):
    arguments = nextpnr_arguments(placers.CROWDED_FFS + 1, tmp_path)
    assert "--placer static" in arguments
    assert "before_" not in arguments
    assert "--pre-route=reserve_clock_buffers.py" in arguments
    assert "--post-route=after_routing.py" in arguments


def test_a_teeming_design_is_packed_for_the_annealer_first(tmp_path):
    assert "--placer static" in nextpnr_arguments(placers.TEEMING_FFS, tmp_path)
    arguments = nextpnr_arguments(placers.TEEMING_FFS + 1, tmp_path)
    assert "--pre-pack=list_sites.py --pack-only" in arguments
    assert (tmp_path / "list_sites.py").exists() and (tmp_path / "fix_places.py").exists()


def test_so_is_one_with_much_logic(tmp_path):
    ffs, luts = placers.CROWDED_FFS + 1, placers.TEEMING_LUTS
    assert "--placer static" in nextpnr_arguments(ffs, tmp_path, luts)
    assert "--pack-only" in nextpnr_arguments(ffs, tmp_path, luts + 1)
