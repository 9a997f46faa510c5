"""After each fault the caller has a clear error, the buffers are blank, and the next call works."""

import math
import signal
import traceback

import pytest

import pynq_ntru as ntru
from pynq_ntru import rsa
from pynq_ntru.rsa import signing
from tests.drivers.test_faults import assert_buffers_are_blank, fails
from tests.drivers.transfers import before_each_transfer
from tests.rsa.common import key_for, loaded, openssl_signature
from tests.rsa.packets import LOAD, check_word, operations_in

MODULUS = 2**127 - 1


def power(fpga):
    assert fpga.pow(3, 1001, MODULUS, "l2r") == pow(3, 1001, MODULUS)


def long_power(fpga):
    fpga.pow(3, 2**3000, MODULUS)


def signature(fpga):
    assert rsa.sign(b"fault", key_for(512), overlay=fpga) == openssl_signature(
        b"fault", key_for(512)
    )


def assert_it_works(fpga):
    power(fpga)
    assert_buffers_are_blank(fpga)


def spoil_a_base(once):
    """Changes a number and mends the check word: a fault in the arithmetic, as the driver sees."""

    def spoil(words):
        request = words.tolist()
        for at, code in operations_in(request):
            if once and code == LOAD and request[at] >> 8 == 1:
                once.clear()
                request[at + 1] ^= 1 << 20
                words[:] = [*request[:-1], check_word(request[:-1])]

    return spoil


@pytest.mark.parametrize("call", [power, signature])
@pytest.mark.parametrize("direction", ["read", "write"])
def test_bus_error(direction, call):
    fpga = loaded()
    setattr(fpga.device.fabric.faults, f"failing_{direction}s", 1)
    with fails(fpga, ntru.OverlayError, f"was reset:.* a DMA {direction} got a bus error"):
        call(fpga)
    assert_it_works(fpga)


@pytest.mark.long
@pytest.mark.parametrize("call", [power, signature])
def test_stalled_dma(call):
    with ntru.RsaOverlay() as fpga:
        fpga.device.fabric.faults.stall_memory = True
        with fails(fpga, ntru.OverlayTimeoutError, "could not be reset"):
            call(fpga)
        fpga.device.fabric.faults.stall_memory = False
        call(fpga)


def test_every_flipped_bit_of_a_response_is_caught():
    fpga, words = loaded(), 3 + 2
    for bit in range(64 * words):
        fpga.device.fabric.faults.flip_result_bit = bit
        with fails(fpga, ntru.OverlayError, "wrong result"):
            power(fpga)
    assert_it_works(fpga)


def test_every_spoiled_word_of_a_request_is_caught():
    fpga = loaded()
    for at in range(30):

        def spoil(words, at=at):
            words[at] = int(words[at]) ^ 1 << 7 * at % 64

        with before_each_transfer(fpga, spoil), fails(fpga, ntru.OverlayError):
            power(fpga)
    assert_it_works(fpga)


def test_a_reset_between_two_packets_gives_no_result():
    fpga = loaded()
    simulator = fpga.device.fabric

    def reset(_):
        simulator.write(0x0C, 1)
        while simulator.read(0x10):
            pass

    with before_each_transfer(fpga, reset), fails(fpga, ntru.OverlayError, "NO_OPERAND"):
        long_power(fpga)
    assert_it_works(fpga)


def test_a_fault_in_one_half_would_give_the_key_away_and_is_withheld(monkeypatch):
    fpga, key, made, private_power = loaded(), key_for(512), [], signing.private_power
    monkeypatch.setattr(
        signing, "private_power", lambda *given: made.append(private_power(*given)) or made[-1]
    )
    with (
        before_each_transfer(fpga, spoil_a_base([True])),
        pytest.raises(ntru.OverlayError, match="did not verify, and was discarded") as caught,
    ):
        rsa.sign(b"fault", key, overlay=fpga)
    assert_buffers_are_blank(fpga)

    (wrong,), numbers = made, key.private_numbers()
    right = int.from_bytes(openssl_signature(b"fault", key), "big")
    assert math.gcd(wrong - right, numbers.public_numbers.n) == numbers.q

    error = caught.value
    assert error.__cause__ is error.__context__ is None
    _, *ours = (frame.f_locals for frame, _ in traceback.walk_tb(error.__traceback__))
    held = [value for names in ours for value in names.values()]
    assert key in held
    assert wrong not in held and wrong.to_bytes(128, "big") not in held
    signature(fpga)


def test_overclocking_verifies_a_power_unasked():
    with ntru.RsaOverlay(clock_mhz=250, overclock=True) as fpga:
        with (
            before_each_transfer(fpga, spoil_a_base([True])),
            fails(fpga, ntru.OverlayError, "wrong result"),
        ):
            power(fpga)
        assert_it_works(fpga)


def test_ctrl_c():
    fpga, transfers = loaded(), []
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with before_each_transfer(fpga, transfers.append), fails(fpga, KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            fpga.pow(3, 2**2047, 2**2048 - 1)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
    assert len(transfers) < 6, "C itself stopped, and did not just finish first"
    assert_it_works(fpga)


@pytest.mark.parametrize("call", [power, signature])
def test_another_process_downloads(call):
    with ntru.RsaOverlay() as fpga:
        with (
            before_each_transfer(fpga, lambda _: fpga.device.fabric.reconfigure()),
            fails(fpga, ntru.OverlayReplacedError),
        ):
            call(fpga)
        fpga.download()
        assert_it_works(fpga)
