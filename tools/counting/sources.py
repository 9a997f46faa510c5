"""The code that the counts depend on."""

import ast
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from pynq_ntru.hardware.designs import sources_digest

from ..arm_sysroot import NATIVE, ROOT, native_files


def _definitions(function: str) -> Iterator[str]:
    file, _, name = function.partition(":")
    text = (ROOT / "pynq_ntru" / file).read_text(encoding="utf-8")
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            yield ast.get_source_segment(text, node) or ""


def current_digest(family: str, functions: Iterable[str], more: Iterable[Path] = ()) -> str:
    """Of a family's C and `more` files, and of the Python `functions` that ran, as file:name.

    No other function can join those unless one of them changes. Other families have no part in it.
    """
    c_files = [*native_files(family, "*.[ch]"), *NATIVE.glob("python/*.[ch]"), *more]
    python = [text for function in sorted(functions) for text in _definitions(function)]
    return hashlib.sha256("\n".join([sources_digest(set(c_files)), *python]).encode()).hexdigest()
