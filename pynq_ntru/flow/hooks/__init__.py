"""Scripts that nextpnr runs in its own Python, where `ctx` is the design."""

import shutil
from collections.abc import Iterable
from pathlib import Path


def copy_hooks(names: Iterable[str], work: Path) -> None:
    """nextpnr may see no folder but `work`."""
    for name in names:
        shutil.copyfile(Path(__file__).with_name(name), work / name)
