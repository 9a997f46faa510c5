import pytest

from pynq_ntru.ntt.overlay import NttOverlay

LONG = pytest.mark.long


@pytest.fixture(
    params=[4, pytest.param(2, marks=LONG), pytest.param(1, marks=LONG)], scope="module"
)
def fpga(request):
    with NttOverlay(m=request.param) as loaded:
        yield loaded
