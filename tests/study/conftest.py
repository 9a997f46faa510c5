from types import SimpleNamespace

import matplotlib
import pytest

import pynq_ntru as ntru
from pynq_ntru.study import sweeps

matplotlib.use("Agg")


def made_up_build(_board, design, m):
    """Safe up to 110 MHz."""
    return SimpleNamespace(
        stale=False,
        stem=design.stem(m),
        fmax_mhz=121.0,
        luts=1000 + 50 * m,
        ffs=900,
        bram_tiles=2 + m / 4,
    )


@pytest.fixture
def slow_bitstreams(monkeypatch):
    monkeypatch.setattr(sweeps, "find_build", made_up_build)


@pytest.fixture(scope="session")
def _table():
    sets = ["EES541EP1", "EES659EP1", "EES761EP1", "EES1087EP1"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sweeps, "find_build", made_up_build)
        return ntru.sweep(sets, ["lite", "stream"], [2, 8], [100, 125], progress=False)


@pytest.fixture
def table(_table):
    """A real sweep, with made-up areas and timing limits."""
    return _table.copy()
