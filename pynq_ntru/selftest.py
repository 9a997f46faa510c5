"""Runs each overlay's own tests, and keeps a report that a board's owner can send in."""

import json
import os
import platform
from collections.abc import Callable, Sequence
from datetime import datetime, timezone
from importlib.metadata import version
from typing import Any

from .atomic import StrPath, atomic_output
from .drivers.clock import fastest_safe_mhz
from .drivers.host import Host
from .drivers.ip import PacketDriver
from .drivers.overlay import FabricOverlay, prepare_driver
from .errors import NtruError
from .hardware.catalog import find_build
from .hardware.designs import Design
from .hardware.hwh import DOWNLOAD_MHZ
from .version import __version__

REPORT_FORMAT = 1


def _check(overlay: FabricOverlay[PacketDriver], name: str) -> dict[str, Any]:
    name_key, cycles_key = overlay.ntru.self_test_keys
    problem = None
    try:
        with overlay.call() as driver:
            driver.self_tests()[name]()
    except NtruError as error:
        problem = str(error)
    return {
        name_key: name,
        "clock_mhz": round(overlay.clock_mhz, 1),
        cycles_key: overlay.last_cycles,
        "problem": problem,
    }


def _test_overlay(host: Host, design: Design, m: int) -> dict[str, Any]:
    build = find_build(host.board, design, m)
    fastest = fastest_safe_mhz(host.board, build)
    clocks = {min(DOWNLOAD_MHZ, fastest)}
    if not host.simulated:  # to a simulator, every clock is the same
        clocks.add(fastest)
    checks, problem = [], None
    try:
        with FabricOverlay[PacketDriver].on_host(host, design, m, min(clocks)) as overlay:
            for overlay.clock_mhz in sorted(clocks):
                checks += [_check(overlay, name) for name in overlay.ntru.self_tests()]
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
    overlays: Sequence[tuple[Design, int]],
    path: StrPath,
    *,
    force: bool,
    announce: Callable[[str], None],
) -> bool:
    """Test each overlay, write the report to `path`, and say whether all passed."""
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

    for design, _ in overlays:
        prepare_driver(design)
    save(force=force)
    for design, m in overlays:
        # Saved before the load, so that the report names an overlay that freezes the board.
        entry: dict[str, Any] = {"design": design.name, "m": m, "result": "started"}
        results.append(entry)
        save(force=True)
        entry |= _test_overlay(host, design, m)
        save(force=True)
        detail = entry["problem"] or f"{len(entry['checks'])} checks"
        announce(f"{design.stem(m):<14} {entry['result']}: {detail}")
    return all(entry["result"] == "passed" for entry in results)
