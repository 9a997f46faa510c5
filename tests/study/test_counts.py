"""The stored instruction counts."""

import pytest

from pynq_ntru.study import counts
from pynq_ntru.study.counts import STOCK, TUNED, counts_of
from tools.counting.sources import current_digest

ARCHES = ["armhf", "arm64"]


def test_they_were_taken_from_the_c_as_it_is_now():
    assert counts.counted_sources() == current_digest("ntru"), (
        "the C has changed: run `make counts`"
    )


@pytest.mark.parametrize("arch", ARCHES)
def test_each_path_does_the_work_that_it_should(arch, params):
    for operation, products in (("encrypt", 1), ("decrypt", 2)):
        stock, tuned, lite, stream, sves = (
            counts_of(arch, path, params.name, operation)
            for path in (STOCK, TUNED, "lite", "stream", "sves")
        )
        # libntru adds two or four coefficients at a time, in a handful of instructions.
        assert 3 < stock.multiplication / (products * params.n * params.weight) < 8
        assert tuned.multiplication == pytest.approx(stock.multiplication, rel=1e-3)
        assert lite.multiplication == stream.multiplication == sves.multiplication == 0
        assert stock.hashing > tuned.hashing == lite.hashing == stream.hashing > sves.hashing == 0
        assert stream.uncached_loads >= products * params.n / 4
        assert lite.uncached_loads == 0 < sves.uncached_loads
        draws = {each.system_calls for each in (stock, tuned, lite, stream, sves)}
        assert draws == {int(operation == "encrypt")}


@pytest.mark.long
def test_counting_again_gives_the_same(tmp_path, monkeypatch):
    pytest.importorskip("unicorn")
    from tools.counting import __main__ as command

    monkeypatch.setattr(command, "COUNTS_FILE", tmp_path / "counts.csv")
    command.main()
    assert command.COUNTS_FILE.read_text() == counts.COUNTS_FILE.read_text()
