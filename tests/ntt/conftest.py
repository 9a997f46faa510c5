import pytest

from pynq_ntru.ntt.designs import DESIGNS
from pynq_ntru.ntt.overlay import NttOverlay

OVERLAYS = [
    pytest.param((name, m), marks=[pytest.mark.long] * (m < 4), id=f"{name}-m{m}")
    for name in DESIGNS
    for m in (4, 2, 1)
]


@pytest.fixture(params=OVERLAYS, scope="module")
def fpga(request):
    with NttOverlay(*request.param) as loaded:
        yield loaded
