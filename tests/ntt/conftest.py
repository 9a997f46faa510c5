import pytest

from pynq_ntru.ntt.overlay import NttOverlay
from tests.ntt.overlays import overlays_of


@pytest.fixture(params=overlays_of(*NttOverlay.designs), scope="module")
def fpga(request):
    with NttOverlay(*request.param) as loaded:
        yield loaded
