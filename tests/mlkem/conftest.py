from functools import cache

import pytest

import pynq_ntru as ntru

_the_overlay = cache(ntru.MlKemOverlay)


@pytest.fixture
def overlay():
    fpga = _the_overlay()
    if not fpga.is_loaded():
        fpga.download()
    return fpga
