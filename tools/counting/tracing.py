"""Follows the Python that a call runs."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import FrameType
from typing import Any

import pynq_ntru as ntru

PACKAGE = f"{Path(ntru.__file__).parent}/"
WARM_UP = 10  # calls, after which the interpreter has specialised their bytecodes

functions_run: set[str] = set()


def trace(call: Callable[[], object]) -> int:
    """Note the functions of ours that it runs, and return the number of all its bytecodes."""
    bytecodes = 0

    def follow(frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal bytecodes
        frame.f_trace_opcodes = True
        bytecodes += event == "opcode"
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        if file.startswith(PACKAGE) and name.isidentifier():
            functions_run.add(f"{file.removeprefix(PACKAGE)}:{name}")
        return follow

    sys.settrace(follow)
    call()
    sys.settrace(None)
    return bytecodes
