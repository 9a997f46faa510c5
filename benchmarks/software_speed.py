"""Software `encrypt_many` against a C loop over `ntru_encrypt`. Target: within 10%."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pynq_ntru as ntru
from pynq_ntru.paths import PACKAGE

MESSAGES, ROUNDS, TARGET = 1000, 31, 1.10


def c_loop_seconds(program: Path, keys: ntru.KeyPair) -> float:
    """Processor time of the loop alone, as it reports it."""
    command = [str(program), keys.params.name, str(MESSAGES)]
    result = subprocess.run(command, input=keys.public.to_bytes(), capture_output=True, check=True)
    return float(result.stdout)


def python_seconds(keys: ntru.KeyPair) -> float:
    """Processor time of one call."""
    messages = [bytes(keys.params.max_message_bytes)] * MESSAGES
    began = time.process_time()
    ntru.encrypt_many(messages, keys.public)
    return time.process_time() - began


def main() -> int:
    """Print the median of alternating rounds for each set."""
    # A virtual machine's cores differ in speed, and drift: compare neighbours in time on one core.
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        program, native = Path(folder, "loop"), PACKAGE / "native"
        sources = [Path(__file__).with_name("encrypt_loop.c"), native / "ntru/libntru.c"]
        flags = ["-O2", "-Wall", "-Wextra", "-Werror", f"-I{native}"]
        subprocess.run(["gcc", *flags, *sources, "-ldl", "-o", program], check=True)
        for name in ntru.PARAMETER_SETS:
            keys = ntru.generate_keypair(name)
            rounds = [(c_loop_seconds(program, keys), python_seconds(keys)) for _ in range(ROUNDS)]
            in_c, ours = (median(times) / MESSAGES * 1e6 for times in zip(*rounds, strict=True))
            ratios.append(median(python / c for c, python in rounds))
            print(
                f"{name:<11} C {in_c:6.1f} us  encrypt_many {ours:6.1f} us  {ratios[-1] - 1:+.1%}"
            )
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
