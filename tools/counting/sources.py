"""The files that the counts depend on."""

from pynq_ntru.hardware.designs import sources_digest

from ..arm_sysroot import native_files


def current_digest(family: str) -> str:
    """What a family's counts must have been taken from. Other families' C has no part in it."""
    return sources_digest(native_files(family, "*.[ch]"))
