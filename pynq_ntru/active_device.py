"""Which device, real or simulated, pynq's global `Clocks` and `allocate` work on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pynq

_CHOICES = (
    (pynq.Device, "_active_device"),
    (pynq.Clocks, "device"),
    (pynq.Clocks, "_real_instance"),
)


def activate_device(device: Any) -> None:
    """Make `device` pynq's active one. `Clocks` would otherwise stay bound to the first it met."""
    pynq.Device.active_device = pynq.Clocks.device = device
    if "_real_instance" in vars(pynq.Clocks):
        del pynq.Clocks._real_instance


def has_other_device() -> bool:
    """Whether pynq has been given a device that is not a simulated board of ours."""
    active = vars(pynq.Device).get("_active_device")
    return bool(
        (active is not None and not getattr(active, "simulated", False))
        or vars(pynq.Device).get("_devices")
        or os.environ.get("PYNQ_REMOTE_DEVICES")
    )


@contextmanager
def active_device_restored() -> Iterator[None]:
    """Afterwards pynq works on the device that it did before, or has yet to choose one."""
    before = [(owner, name, dict(vars(owner))) for owner, name in _CHOICES]
    try:
        yield
    finally:
        for owner, name, attributes in before:
            if name in attributes:
                setattr(owner, name, attributes[name])
            elif name in vars(owner):
                delattr(owner, name)
