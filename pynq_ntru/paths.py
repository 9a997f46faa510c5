"""Where the package's data and the user's builds live."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path

PACKAGE = Path(__file__).resolve().parent

# Installed, the data folders sit inside the package; in a checkout, beside it.
_DATA = PACKAGE if (PACKAGE / "hdl").is_dir() else PACKAGE.parent
HDL = _DATA / "hdl"
OVERLAYS = _DATA / "overlays"


def cache_dir() -> Path:
    """Simulators and unpacked bitstreams: whatever can be made again without asking."""
    return user_cache_path("pynq-ntru")


def data_dir() -> Path:
    """The user's own bitstreams, and the tools that build them."""
    return user_data_path("pynq-ntru")
