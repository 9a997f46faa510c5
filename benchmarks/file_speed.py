"""Memory and speed of `pynq-ntru encrypt` and `decrypt` on 1 GB, beside the cipher they use.

Times are processor times, user and system, and the least of several runs, so that neither other
load nor the disk's speed counts. The exit status is 1 if a target is missed.
"""

import argparse
import filecmp
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

import pynq_ntru as ntru
from pynq_ntru.files.chunks import CHUNK_BYTES

MAX_MEGABYTES = 100
MIN_SHARE = 0.7

_NONCE = bytes(12)
_cipher = ChaCha20Poly1305(bytes(32))

Step = Callable[[bytes, bytes, None], bytes]


def run_command(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole process, Python's start-up included."""
    with subprocess.Popen([sys.executable, "-m", "pynq_ntru", *arguments]) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit("the command failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def time_function(name: str, key: Path, source: Path, target: Path) -> float:
    """The same work in a Python that is already running."""
    start = time.process_time()
    if name == "encrypt":
        ntru.encrypt_file(source, target, ntru.load_public_key(key))
    else:
        ntru.decrypt_file(source, target, ntru.load_keypair(key))
    return time.process_time() - start


def time_in_memory(step: Step, chunk: bytes, count: int) -> float:
    """The cipher on one chunk that stays in the cache."""
    start = time.process_time()
    for _ in range(count):
        step(_NONCE, chunk, None)
    return time.process_time() - start


def time_bare_loop(step: Step, chunk: bytes, source: Path, target: Path) -> float:
    """The same, with the reads and writes that any program needs, and nothing else."""
    room = bytearray(len(chunk))
    start = time.process_time()
    with open(source, "rb", buffering=0) as reader, open(target, "wb", buffering=0) as writer:
        while reader.readinto(room):
            writer.write(step(_NONCE, chunk, None))
        if target.is_file():
            os.fsync(writer.fileno())
    return time.process_time() - start


def measure(name: str, key: Path, source: Path, target: Path, size: int, runs: int) -> bool:
    """Print one row, and say whether it meets the targets."""
    step, chunk = _cipher.encrypt, os.urandom(CHUNK_BYTES)
    if name == "decrypt":
        step, chunk = _cipher.decrypt, _cipher.encrypt(_NONCE, chunk, None)
    times, peak = [], 0.0
    for _ in range(runs):
        in_memory = time_in_memory(step, chunk, size // CHUNK_BYTES)
        discard(target)
        bare = time_bare_loop(step, chunk, source, target)
        discard(target)
        function = time_function(name, key, source, target)
        discard(target)
        command, megabytes = run_command(name, "-k", key, "-o", target, source)
        times.append((command, function, bare, in_memory))
        peak = max(peak, megabytes)
    command, function, bare, in_memory = map(min, zip(*times, strict=True))
    rates = [f"{size / 1e6 / each:,.0f}" for each in (command, function, bare, in_memory)]
    shares = [f"{each / command:.0%}, {each / function:.0%}" for each in (bare, in_memory)]
    where = "a file" if target.is_file() else str(target)
    print_row(f"{name} to {where}", f"{peak:.0f}", *rates, *shares)
    return peak < MAX_MEGABYTES and bare / command >= MIN_SHARE


def print_row(title: str, *cells: str) -> None:
    """One line of the table."""
    print(f"{title:<21}", *(f"{cell:>12}" for cell in cells), sep="")


def discard(target: Path) -> None:
    """Remove an earlier run's output, so that no run pays for freeing it."""
    if target.is_file():
        target.unlink()


def main() -> int:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=1000)
    parser.add_argument("--runs", type=int, default=10)
    parser.add_argument("--folder", help="where there is room for three times as much")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        plain, sealed, back, key = (Path(folder, name) for name in ("in", "sealed", "out", "k"))
        with open(plain, "wb") as file:
            file.writelines(os.urandom(10**6) for _ in range(args.megabytes))
        run_command("keygen", "-o", key)
        print("Rates in MB/s. Shares are the command's, then the function's.")
        print_row(
            "", "peak MB", "command", "function", "bare loop", "in memory", "of bare", "of memory"
        )
        met = [
            measure(
                name, key.with_suffix(suffix), source, target, args.megabytes * 10**6, args.runs
            )
            for name, suffix, source, kept in (
                ("encrypt", ".pub", plain, sealed),
                ("decrypt", ".key", sealed, back),
            )
            for target in (kept, Path(os.devnull))
        ]
        if not filecmp.cmp(plain, back, shallow=False):
            sys.exit("the data did not come back")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
