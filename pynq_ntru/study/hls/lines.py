"""Lines of source, without blank ones, comments and docstrings."""

import ast
from collections.abc import Iterable
from pathlib import Path


def _lines_in(path: Path) -> int:
    text = path.read_text(encoding="utf-8")
    lines, comment = [line.strip() for line in text.splitlines()], "//"
    if path.suffix == ".py":
        comment = "#"
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                for number in range(node.lineno - 1, node.end_lineno or 0):
                    lines[number] = ""
    return sum(bool(line) and not line.startswith(comment) for line in lines)


def lines_of_code(paths: Iterable[Path]) -> int:
    """In Verilog or Python files."""
    return sum(map(_lines_in, paths))
