"""Finding the finished builds in a folder that the user names."""

from pathlib import Path

from ..errors import FileFormatError
from . import vivado
from .bundle import Bundle


def read_results(path: Path) -> list[Bundle]:
    """The builds in a folder that Vivado or `--output` wrote. One of its files names it too."""
    if not path.exists():
        raise FileFormatError(f"{path} does not exist")
    folder = path if path.is_dir() else path.parent
    if (folder / vivado.SCRIPT).exists() or (folder / vivado.RESULT).exists():
        return [vivado.read_result(folder)]
    entries = (
        sorted(folder.glob("*-m[0-9]*.json")) if path.is_dir() else [path.with_suffix(".json")]
    )
    if not entries:
        raise FileFormatError(f"{folder} holds no build; `pynq-ntru build --output` writes one")
    return [Bundle.read(entry) for entry in entries]
