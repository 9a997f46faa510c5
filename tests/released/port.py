"""Sends packets as a user's own program would: through pynq's register map and nothing else."""

import numpy as np
import pynq

ROOM = 1024
RESPONSE_WINDOW = 0x1000


def _await_idle(registers):
    assert any(not registers.STATUS.BUSY for _ in range(100_000))


def _by_registers(ip, words):
    registers = ip.register_map
    for number, word in enumerate(words, start=1):
        high = registers.REQUEST_END if number == len(words) else registers.REQUEST_HIGH
        ip.write(registers.REQUEST_LOW.address, word & 0xFFFF_FFFF)
        ip.write(high.address, word >> 32)
    _await_idle(registers)
    halves = range(2 * int(registers.RESPONSE_WORDS))
    return np.array([ip.read(RESPONSE_WINDOW + 4 * half) for half in halves], "<u4").tobytes()


def _by_dma(ip, words):
    registers = ip.register_map
    request, response = (pynq.allocate(ROOM, "u8", target=ip.device) for _ in range(2))
    request[: len(words)] = np.array(words, "u8")
    registers.SOURCE, registers.SOURCE_WORDS = request.device_address, len(words)
    registers.TARGET, registers.TARGET_WORDS = response.device_address, ROOM
    registers.CONTROL.START = 1
    _await_idle(registers)
    return response[: int(registers.RESPONSE_WORDS)].tobytes()


def exchange(fpga, request):
    """The response's bytes."""
    send = _by_registers if fpga.design == "lite" else _by_dma
    return send(fpga.ntru, np.frombuffer(request, "<u8").tolist())
