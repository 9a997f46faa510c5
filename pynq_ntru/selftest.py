"""Runs overlays against stock libntru, and keeps a report that a board's owner can send in."""

import json
import os
import platform
import random
from collections.abc import Callable, Iterable
from datetime import datetime, timezone
from importlib.metadata import version
from pathlib import Path
from typing import Any

from . import __version__
from .atomic import atomic_output
from .drivers.clock import reachable_mhz, safe_mhz
from .drivers.host import Host
from .drivers.overlay import NtruOverlay
from .errors import DecryptionError, NtruError
from .hardware.catalog import find_build
from .hardware.designs import Design
from .hardware.hwh import DOWNLOAD_MHZ
from .keys import KeyPair, generate_keypair
from .libntru.parameter_sets import PARAMETER_SETS
from .scheme import decrypt, decrypt_many, encrypt_many

REPORT_FORMAT = 1


def _first_difference(overlay: NtruOverlay, keys: KeyPair) -> str | None:
    longest = keys.params.max_message_bytes
    messages = [random.Random(length).randbytes(length) for length in (0, longest)]
    expected = encrypt_many(messages, keys.public, rng=random.Random(0).randbytes)
    found = encrypt_many(messages, keys.public, overlay=overlay, rng=random.Random(0).randbytes)
    if found != expected:
        return "a ciphertext differs from libntru's"
    if decrypt_many(expected, keys, overlay=overlay) != messages:
        return "libntru's ciphertext decrypts to another message"
    try:
        decrypt(bytes([expected[0][0] ^ 1]) + expected[0][1:], keys, overlay=overlay)
    except DecryptionError:
        return None
    return "an altered ciphertext was accepted"


def _check(overlay: NtruOverlay, keys: KeyPair) -> dict[str, Any]:
    try:
        problem = _first_difference(overlay, keys)
    except NtruError as error:
        problem = str(error)
    return {
        "params": keys.params.name,
        "clock_mhz": round(overlay.clock_mhz, 1),
        "decrypt_cycles": overlay.last_cycles,
        "problem": problem,
    }


def _test_overlay(host: Host, design: Design, m: int, pairs: list[KeyPair]) -> dict[str, Any]:
    build = find_build(host.board, design, m)
    fastest = min(safe_mhz(build), host.board.max_clock_mhz)
    clocks = {min(DOWNLOAD_MHZ, fastest)}
    if not host.simulated:  # to a simulator, every clock is the same
        # Less a little, or a limit just under a reachable clock would be taken to name it.
        clocks.add(reachable_mhz(host.board, fastest - 0.1))
    checks, problem = [], None
    try:
        with NtruOverlay(
            design.name, m, min(clocks), board=host.board.name, simulate=host.simulated
        ) as overlay:
            for overlay.clock_mhz in sorted(clocks):
                checks += [_check(overlay, keys) for keys in pairs]
    except NtruError as error:
        problem = str(error)
    problem = problem or next((check["problem"] for check in checks if check["problem"]), None)
    return {
        "result": "failed" if problem else "passed",
        "problem": problem,
        "bitstream_sha256": None if host.simulated or build is None else build.sha256,
        "checks": checks,
    }


def run_selftest(
    host: Host,
    overlays: Iterable[tuple[Design, int]],
    path: Path,
    *,
    force: bool,
    announce: Callable[[str], None],
) -> bool:
    """Test each overlay on every set, write the report to `path`, and say whether all passed."""
    results: list[dict[str, Any]] = []
    report = {
        "format": REPORT_FORMAT,
        "board": host.board.name,
        "simulated": host.simulated,
        "date": datetime.now(timezone.utc).isoformat(timespec="seconds"),
        "versions": {
            "pynq-ntru": __version__,
            "python": platform.python_version(),
            "kernel": f"{os.uname().release} {os.uname().machine}",
            **{name: version(name) for name in ("pynq", "pynqmetadata", "numpy", "cffi")},
        },
        "overlays": results,
    }

    def save(*, force: bool) -> None:
        with atomic_output(path, force=force) as file:
            file.write(json.dumps(report, indent=1).encode() + b"\n")

    pairs = [generate_keypair(name, seed=b"selftest") for name in PARAMETER_SETS]
    save(force=force)
    for design, m in overlays:
        # Saved before the load, so that the report names an overlay that freezes the board.
        entry: dict[str, Any] = {"design": design.name, "m": m, "result": "started"}
        results.append(entry)
        save(force=True)
        entry |= _test_overlay(host, design, m, pairs)
        save(force=True)
        detail = entry["problem"] or f"{len(entry['checks'])} checks"
        announce(f"{design.stem(m):<12} {entry['result']}: {detail}")
    return all(entry["result"] == "passed" for entry in results)
