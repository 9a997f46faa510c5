"""The C of `kem` and `pke` in a program of its own: under Valgrind, the sanitizers or qemu.

The test serves it through a pipe, with random bytes and with the real RTL's responses.
"""

import hashlib
import os
import random
import struct
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from pynq_ntru import kem
from pynq_ntru.hardware.designs import sources_digest
from pynq_ntru.hardware.registers import OFFSETS
from pynq_ntru.native import lib
from tests.common import flip
from tools.arm_sysroot import C_FLAGS, NATIVE, ROOT, TRIPLETS, openssl_folders, qemu_command

GENERATE, ENCAPSULATE, DECAPSULATE, ENCRYPT, DECRYPT, LEAK, QUIT = range(7)
START = 1 << 2
LINKING = "-rdynamic -Wl,--wrap=secret_erase_stack,-z,now -ldl -Wall -Wextra -Werror"
COMPILERS = {
    "plain": "gcc",
    "valgrind": "gcc -g1 -DSECRET_UNDER_VALGRIND",
    "sanitizers": "gcc -O1 -fsanitize=address,undefined -fno-sanitize-recover=all",
    **{arch: f"{triplet}-gcc" for arch, triplet in TRIPLETS.items()},
}


def _program(build):
    """Made once for all the workers."""
    folders = {path.parent for path in NATIVE.glob("*/*.c")} - {NATIVE / "python", NATIVE / "ntru"}
    files = [path for each in (*folders, Path(__file__).parent) for path in each.glob("*.[ch]")]
    compiler, *flags = f"{COMPILERS[build]} {LINKING}".split()
    name = hashlib.sha256(f"{sources_digest(files)}{flags}".encode()).hexdigest()[:16]
    program = ROOT / "build" / "harness" / f"{build}-{name}"
    program.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{program}.lock"):
        if not program.exists():
            sources = sorted(path for path in files if path.suffix == ".c")
            subprocess.run([compiler, *C_FLAGS, *sources, *flags, "-o", program], check=True)
    return program


def _runner(build):
    if build == "valgrind":
        return ["valgrind", "-q", "--error-exitcode=1"]
    if build not in TRIPLETS:
        return []
    folders = ":".join(map(str, openssl_folders(build)))
    return [*qemu_command(build), "-E", f"LD_LIBRARY_PATH={folders}"]


class Outcome(NamedTuple):
    status: int
    stack_left: int  # how far down the stack is not blank; 0 under Valgrind and the sanitizers
    data: bytes


class HarnessError(Exception):
    """It holds what Valgrind or a sanitizer said."""


class Harness:
    def __init__(self, process, fpga):
        self._process, self._fpga = process, fpga
        self.tamper = lambda response: response

    def _send(self, data):
        self._process.stdin.write(struct.pack("<I", len(data)) + data)
        self._process.stdin.flush()

    def _respond(self, request):
        driver = self._fpga.ntru
        source, target = driver._buffers
        source[: len(request) // 8] = np.frombuffer(request, "<u8")
        places = {"SOURCE": source.device_address, "TARGET": target.device_address}
        lengths = {"SOURCE_WORDS": len(request) // 8, "TARGET_WORDS": len(target)}
        for register, value in (places | lengths | {"CONTROL": START}).items():
            driver.write(OFFSETS[register], int(value))
        read = self._fpga.device.fabric.read
        while read(OFFSETS["STATUS"]) & 1:
            pass
        return self.tamper(target[: read(OFFSETS["RESPONSE_WORDS"])].tobytes())

    def run(self, action, index=0, given=b"", rng=None):
        """On the set of that index in its table."""
        self._send(struct.pack("<III", action, index, self._fpga is not None) + given)
        while header := self._process.stdout.read(5):
            tag, length = struct.unpack("<cI", header)
            data = self._process.stdout.read(length)
            if tag == b"r":
                self._send(rng(*struct.unpack("<I", data)))
            elif tag == b"x":
                self._send(self._respond(data))
            elif tag == b"s":
                outcome = struct.unpack("<II", data)
            else:
                return Outcome(*outcome, data)
        return None


@contextmanager
def harness(build, table, fpga=None, engine_run="none", *, keep_stack=False):
    """`table` names the C function that gives the schemes, or is "pke"."""
    engine = (0, 1, 1)
    if fpga is not None:
        fpga.soft_reset()
        engine = fpga.ntru.kem_link.engine, fpga.m, fpga.ntru.design.buffer_words
    command = [*_runner(build), _program(build), table, engine_run, *map(str, engine)]
    environment = os.environ | ({"KEEP_STACK": "1"} if keep_stack else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        tempfile.TemporaryFile("w+") as complaints,
        subprocess.Popen(command, env=environment, stderr=complaints, **pipes) as process,
    ):
        try:
            yield (running := Harness(process, fpga))
            running.run(QUIT)
        finally:
            process.stdin.close()
            failed = process.wait()
            if fpga is not None:
                fpga.wipe()  # the driver does not know what the harness left there
            if failed:
                complaints.seek(0)
                raise HarnessError(complaints.read())


def kem_round(running, index, name):
    """Each operation and a rejection, held to the package's own. Returns their outcomes."""
    keys = kem.generate_keypair(name, rng=random.Random(0).randbytes)
    ciphertext, secret = kem.encapsulate(keys.public, rng=random.Random(1).randbytes)
    outcomes = [
        running.run(GENERATE, index, rng=random.Random(0).randbytes),
        running.run(ENCAPSULATE, index, rng=random.Random(1).randbytes),
        running.run(DECAPSULATE, index, ciphertext),
        running.run(DECAPSULATE, index, flip(ciphertext, 9)),
    ]
    rejection = kem.decapsulate(flip(ciphertext, 9), keys.private)
    assert [outcome.status for outcome in outcomes] == [lib.STATUS_OK] * 4
    generated, *others = (outcome.data for outcome in outcomes)
    assert generated.startswith(keys.private.to_bytes())
    assert keys.public.to_bytes() in generated
    assert others == [ciphertext + secret, secret, rejection]
    return outcomes


def spoiler(rng):
    """A `tamper` that often flips a bit of a response, or changes its length."""

    def tamper(response):
        choice = rng.randrange(8)
        if choice == 0:
            return response[: 8 * rng.randrange(len(response) // 8)]
        if choice == 1:
            return response + bytes(8)
        return flip(response, rng.randrange(8 * len(response))) if choice < 5 else response

    return tamper
