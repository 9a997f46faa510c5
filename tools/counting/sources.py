"""The files that the counts depend on."""

from pynq_ntru.hardware.designs import sources_digest

from ..arm_sysroot import NATIVE


def current_digest() -> str:
    """What the stored counts must have been taken from."""
    return sources_digest(sorted(NATIVE.glob("*.[ch]")))
