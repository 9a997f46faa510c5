"""The parameters of the fixture `fpga`."""

import pytest


def overlays_of(*designs):
    """Each at every M. Only the default is quick."""
    return [
        pytest.param((name, m), marks=[pytest.mark.long] * (m < 4), id=f"{name}-m{m}")
        for name in designs
        for m in (4, 2, 1)
    ]
