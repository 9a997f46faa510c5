"""The C layer, and the one door to it: `core/` for the platform, and a folder for each family."""

from .._native import ffi, lib

__all__ = ["ffi", "lib"]
