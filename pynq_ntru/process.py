"""Running a build tool: its output goes to a log, and its failure becomes a BuildError."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from .errors import BuildError

TIME_LIMIT_HOURS = 4  # a router that cannot finish goes round for ever


def _wait(process: "subprocess.Popen[bytes]", name: str, each_second: Callable[[], None]) -> int:
    deadline = time.monotonic() + TIME_LIMIT_HOURS * 3600
    while time.monotonic() < deadline:
        try:
            return process.wait(timeout=1)
        except subprocess.TimeoutExpired:
            each_second()
    raise BuildError(f"{name} was stopped after {TIME_LIMIT_HOURS} hours")


def run_logged(
    name: str,
    command: Sequence[str],
    work: Path,
    log_name: str,
    *,
    environment: Mapping[str, str] | None = None,
    each_second: Callable[[], None] = lambda: None,
    own_group: bool = False,
) -> str:
    """Run `command` in `work`, and return all that it printed. Any exception here ends it.

    With `own_group` that ends its children too, but a signal to our group no longer reaches it.
    """
    log = work / log_name
    with log.open("wb") as file:
        try:
            process = subprocess.Popen(
                command,
                cwd=work,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=file,
                stderr=subprocess.STDOUT,
                start_new_session=own_group,
            )
        except OSError as error:
            raise BuildError(f"cannot run {name}: {command[0]}: {error.strerror}") from error
    try:
        status = _wait(process, name, each_second)
    finally:
        if process.returncode is None:
            (os.killpg if own_group else os.kill)(process.pid, signal.SIGKILL)
            process.wait()
    output = log.read_text(encoding="utf-8", errors="replace")
    if status != 0:
        lines = output.strip().splitlines()
        telling = [line for line in lines if "ERROR" in line][:5] or lines[-15:]
        raise BuildError("\n  ".join([f"{name} failed with status {status}:", *telling]))
    return output
