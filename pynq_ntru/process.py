"""Running a build tool: its output goes to a log, and its failure becomes a BuildError."""

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from .errors import BuildError

TIME_LIMIT_HOURS = 4  # a router that cannot finish goes round for ever

# Runs the tool beside a watcher, which ends their whole group when the pipe from us closes. The
# kernel closes that however we end, so no signal handler is needed.
_TETHER = """
exec 3<&0 </dev/null
{ read -r _ <&3; kill -KILL 0; } &
"$@" 3<&-
status=$?
{ kill -KILL $!; wait; } 2>/dev/null
exit $status
"""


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
) -> str:
    """Run `command` in `work`, and return all that it printed.

    The tool and its children end at any exception here, and with this process.
    """
    if not shutil.which(command[0]):
        raise BuildError(f"cannot run {name}: there is no program {command[0]}")
    log = work / log_name
    with (
        log.open("wb") as file,
        subprocess.Popen(
            ["/bin/sh", "-c", _TETHER, "pynq-ntru", *command],
            cwd=work,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=file,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        ) as process,
    ):
        try:
            status = _wait(process, name, each_second)
        finally:
            if process.returncode is None:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
    output = log.read_text(encoding="utf-8", errors="replace")
    if status != 0:
        lines = output.strip().splitlines()
        telling = [line for line in lines if "ERROR" in line][:5] or lines[-15:]
        raise BuildError("\n  ".join([f"{name} failed with status {status}:", *telling]))
    return output
