import pytest

import pynq_ntru as ntru


@pytest.fixture(scope="module")
def fpga():
    with ntru.NttOverlay() as loaded:
        yield loaded


@pytest.fixture(params=["software", "ntt"])
def overlay(request):
    """None for software, then the `ntt` overlay."""
    return request.getfixturevalue("fpga") if request.param == "ntt" else None
