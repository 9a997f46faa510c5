"""Project X-Ray's database alone, which is all that decoding a bitstream needs."""

from pathlib import Path

from pynq_ntru.flow.tools import Toolchain

from .private_apt import unpacked

_FOLDER = Path(__file__).resolve().parents[1] / "build" / "prjxray"
_KEYRING = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
_FORKY = f"deb {_KEYRING} http://deb.debian.org/debian forky main"


def database_folder() -> Path:
    """The Zynq-7000's part of Debian's package, which is fetched once."""
    return Toolchain(unpacked("prjxray-database", _FOLDER, source=_FORKY)).database
