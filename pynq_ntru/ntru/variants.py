"""A user's changed Verilog, as a design of its own."""

import os
import re
import warnings
from dataclasses import replace
from pathlib import Path

from ..arguments import as_instance, as_path
from ..errors import ArgumentError, BuildError, InputError, UnknownNameError
from ..hardware.catalog import build_sources, rtl_digest
from ..hardware.designs import verilog_files
from ..paths import HDL
from .designs import NtruDesign, find_design

_NAME = re.compile(r"[^\W_][\w.+-]{0,39}")  # it becomes part of file names


def _checked_name(name: str) -> str:
    name = as_instance(name, "name", str).strip()
    if not _NAME.fullmatch(name):
        raise ArgumentError(
            "a variant's name is up to 40 letters, digits and marks from `.+-_`, and begins with "
            f"a letter or digit, unlike {name[:40]!r}"
        )
    try:
        taken = find_design(name)
    except UnknownNameError:
        return name
    raise ArgumentError(f"a variant needs a name of its own, and {taken.name} is one of ours")


def _check_files(changed: NtruDesign, folder: Path) -> None:
    """A file that is silently passed over would give our figures under the user's name."""
    theirs, used = verilog_files(folder), build_sources(changed, "open")
    if not set(theirs) & set(used):
        raise ArgumentError(
            f"the folder {folder} has no file that {changed.original.name} is made of. A .v or "
            f".vh file there takes the place of the one with the same name in {HDL}"
        )
    known = {path.name for path in (*verilog_files(HDL), *used)}
    if stray := [path.name for path in theirs if path.name not in known]:
        warnings.warn(f"{changed.name} does not use {', '.join(stray)}", stacklevel=3)
    if rtl_digest(changed) == rtl_digest(changed.original):
        warnings.warn(f"{changed.name} does not differ from {changed.original.name}", stacklevel=3)


def variant(name: str, folder: str | os.PathLike[str], design: str = "stream") -> NtruDesign:
    """`design`, with the Verilog files in `folder` in place of ours that have the same names.

    Give it as the `design` of an overlay, a sweep or an estimate. Each reads the files anew.
    """
    name, original = _checked_name(name), find_design(design).original
    given = as_path(folder, "folder")
    if not os.path.isdir(place := os.path.expanduser(given)):  # noqa: PTH111, PTH112 (never raise)
        raise InputError(f"there is no folder {given[:200]!r}")
    changed = replace(
        original,
        name=name,
        summary=f"a variant of {original.name}",
        shipped={},
        variant_of=original,
        changes=(changes := Path(place).resolve()),
    )
    try:
        _check_files(changed, changes)
    except BuildError as error:
        raise ArgumentError(f"cannot use the folder {changes}: {error}") from error
    return changed
