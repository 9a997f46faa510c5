"""Which device, real or simulated, pynq's global `Clocks` and `allocate` work on."""

from typing import Any

import pynq


def activate_device(device: Any) -> None:
    """Make `device` pynq's active one. `Clocks` would otherwise stay bound to the first it met."""
    pynq.Device.active_device = pynq.Clocks.device = device
    if "_real_instance" in vars(pynq.Clocks):
        del pynq.Clocks._real_instance
