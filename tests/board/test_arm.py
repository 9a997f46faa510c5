"""Our C, cross-compiled, with Debian's ARM libntru under qemu-user, driving the simulated RTL."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

import pynq_ntru as ntru
from pynq_ntru.hardware.registers import OFFSETS
from tests.common import DESIGNS, known_answers
from tools.arm_sysroot import TRIPLETS, cross_compile, libntru_path, native_files, qemu_command

BUFFER_WORDS = 1024
COMMAND = struct.Struct("<III")
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror"]


@pytest.fixture(params=list(TRIPLETS), scope="module")
def program(request, tmp_path_factory):
    arch, output = request.param, tmp_path_factory.mktemp("arm") / "known_answers"
    sources = [*native_files("ntru"), Path(__file__).with_name("known_answers.c")]
    cross_compile(arch, sources, output, [*WARNINGS, "-ldl"])
    return [*qemu_command(arch), output, libntru_path(arch)]


def serve(fpga, commands, replies):
    fabric = fpga.device.fabric
    request, response = fpga.ntru._buffers
    shared = min(len(request), BUFFER_WORDS)  # each design's buffers have their own size
    while command := commands.read(COMMAND.size):
        kind, offset, value = COMMAND.unpack(command)
        if kind == ord("w"):
            if offset == OFFSETS["CONTROL"]:
                request[:shared] = np.frombuffer(commands.read(8 * BUFFER_WORDS), "<u8", shared)
            if offset == OFFSETS["SOURCE_WORDS"]:
                assert value <= shared
            fabric.write(offset, value)
            continue
        value, tail = fabric.read(offset), b""
        if offset == OFFSETS["STATUS"]:
            while value & 0b11:
                value = fabric.read(offset)
            tail = response[:shared].tobytes().ljust(8 * BUFFER_WORDS, b"\0")
        replies.write(struct.pack("<I", value) + tail)
        replies.flush()


@pytest.mark.parametrize("design", DESIGNS)
def test_known_answers(program, design, tmp_path):
    # All 48 between the three designs, and every set on each.
    vectors = known_answers()[DESIGNS.index(design) :: len(DESIGNS)]
    lines = (
        f"{v['set']} x{v['seed'].hex()} x{v['message'].hex()} x{v['b'].hex()}\n" for v in vectors
    )
    (tmp_path / "in").write_text("".join(lines))
    (commands, its_commands), (its_replies, replies) = os.pipe(), os.pipe()
    with (
        ntru.NtruOverlay(design) as fpga,
        open(tmp_path / "in") as source,
        open(tmp_path / "out", "w") as sink,
        subprocess.Popen(
            [*program, str(its_replies), str(its_commands), str(fpga.ntru.engine().kind)],
            stdin=source,
            stdout=sink,
            pass_fds=(its_replies, its_commands),
        ) as process,
        open(commands, "rb") as reader,
        open(replies, "wb") as writer,
    ):
        os.close(its_commands)
        os.close(its_replies)
        serve(fpga, reader, writer)
    assert process.returncode == 0

    for vector, line in zip(vectors, (tmp_path / "out").read_text().splitlines(), strict=True):
        public, private, *results = (bytes.fromhex(field[1:]) for field in line.split())
        assert (public, private) == (vector["public_key"], vector["private_key"].ljust(512, b"\0"))
        assert results == [vector["ciphertext"], vector["message"]] * 3
