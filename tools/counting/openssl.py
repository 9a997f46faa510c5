"""Counts ML-KEM in Debian 13's OpenSSL, the second baseline: python -m tools.counting.openssl"""

import hashlib
import io
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import astuple, fields
from pathlib import Path

from pynq_ntru import kem
from pynq_ntru.atomic import atomic_output
from pynq_ntru.study.counts import Counts
from pynq_ntru.study.openssl_counts import COUNTS_FILE, KEY_COLUMNS, OPERATIONS, VERSION_PREFIX

from ..arm_sysroot import ROOT, TRIPLETS, cross_compile, qemu_command
from ..private_apt import unpacked_with_dependencies
from .emulator import plugin_option

SETS = ("ML-KEM-512", "ML-KEM-768", "ML-KEM-1024")
_KEYRING = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
_DEBIAN_13 = f"deb {_KEYRING} http://deb.debian.org/debian trixie main"
_COINS = hashlib.shake_128(b"keys").digest(64 + 32)


def _expected(name: str) -> list[bytes]:
    """What our software makes of the same random bytes."""
    rng = io.BytesIO(_COINS).read
    keys = kem.generate_keypair(name, rng=rng)
    return [keys.private.to_bytes(), *kem.encapsulate(keys.public, rng=rng)]


def count(arch: str, folder: Path) -> Iterator[tuple[str, str, str, Counts]]:
    """OpenSSL's version, a set, an operation and its counts. It builds in `folder`."""
    cache = ROOT / "build" / "arm" / f"{arch}-openssl"
    tree = unpacked_with_dependencies(["libssl-dev"], cache, arch, _DEBIAN_13) / "usr"
    libraries, program = tree / "lib" / TRIPLETS[arch], folder / f"openssl-{arch}"
    flags = [f"-I{tree / 'include'}", f"-I{tree / 'include' / TRIPLETS[arch]}"]
    # Its C library is newer than the compiler's, and is the one that the program runs with.
    flags += [str(libraries / "libcrypto.so"), "-Wl,--allow-shlib-undefined,-z,now"]
    cross_compile(arch, [Path(__file__).with_suffix(".c")], program, ["-Wall", "-Werror", *flags])
    command = [*qemu_command(arch, tree), *plugin_option(arch, folder)]
    command += ["-E", f"LD_LIBRARY_PATH={libraries}", "-E", "OPENSSL_CONF=", str(program)]
    for name in SETS:
        version, *lines = (
            subprocess.check_output([*command, name], input=_COINS).decode().splitlines()
        )
        for operation, line, expected in zip(OPERATIONS, lines, _expected(name), strict=True):
            result, *totals = line.split()
            if bytes.fromhex(result) != expected:
                raise RuntimeError(f"OpenSSL and our C disagree: {operation} of {name}")
            yield version, name, operation, Counts(*map(int, totals)).of_c().without_footprint()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [(arch, *row) for arch in TRIPLETS for row in count(arch, Path(folder))]
    (version,) = {row[1] for row in rows}
    lines = [
        VERSION_PREFIX + version,
        ",".join([*KEY_COLUMNS, *(field.name for field in fields(Counts))]),
        *(",".join(map(str, [arch, *key, *astuple(counts)])) for arch, _, *key, counts in rows),
    ]
    with atomic_output(COUNTS_FILE, force=True) as file:
        file.write("".join(f"{line}\n" for line in lines).encode())
    print(f"wrote {COUNTS_FILE}")


if __name__ == "__main__":
    main()
