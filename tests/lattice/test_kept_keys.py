"""A key's matrices stay in the `ntt` engine's slots. What comes between spoils no answer."""

import random
from functools import cache

import pytest

import pynq_ntru as ntru
from pynq_ntru import kem
from pynq_ntru.ntt.requests import load, request

NAME = "ML-KEM-512"
ONES = [1] * 256


@cache
def case(name, seed=0):
    """Keys, and what software makes of them."""
    keys = kem.generate_keypair(name, rng=random.Random(seed).randbytes)
    return keys, *kem.encapsulate(keys.public, rng=bytes)


def encapsulate(fpga, *which):
    keys, ciphertext, secret = case(*which)
    assert kem.encapsulate(keys.public, overlay=fpga, rng=bytes) == (ciphertext, secret)


def decapsulate(fpga, *which):
    keys, ciphertext, secret = case(*which)
    assert kem.decapsulate(ciphertext, keys.private, overlay=fpga) == secret


each_operation = pytest.mark.parametrize("operation", [encapsulate, decapsulate])


def words_sent(fpga, operation, *which):
    traffic = fpga.device.fabric.traffic
    before = traffic.read_words
    operation(fpga, *which)
    return traffic.read_words - before


@pytest.mark.parametrize(("operation", "polynomials"), [(encapsulate, 12), (decapsulate, 15)])
def test_a_key_is_sent_once(fpga, operation, polynomials):
    fpga.soft_reset()
    first, second = (words_sent(fpga, operation, "ML-KEM-768") for _ in range(2))
    assert first - second == polynomials * (1 + 256 // 4)


def run_own_program(fpga):
    with fpga.call() as driver:
        driver.exchange(request(256, 3329, load(0, ONES)), 1, 1000)


INTRUDERS = {
    "another public key": lambda fpga: encapsulate(fpga, NAME, 1),
    "another private key": lambda fpga: decapsulate(fpga, NAME, 1),
    "a larger k": lambda fpga: encapsulate(fpga, "ML-KEM-768"),
    "another ring": lambda fpga: encapsulate(fpga, "NewHope512"),
    "key generation": lambda fpga: kem.generate_keypair(NAME, overlay=fpga),
    "a product": lambda fpga: fpga.multiply(ONES, ONES, q=3329),
    "a caller's own program": run_own_program,
    "the known-answer check": lambda fpga: fpga.check_known_answers(),
    "a reset": lambda fpga: fpga.soft_reset(),
    "a wipe": lambda fpga: fpga.wipe(),
    "a download": lambda fpga: fpga.download(),
}


@each_operation
@pytest.mark.parametrize("intruder", INTRUDERS)
def test_a_displaced_key_is_sent_again(fpga, operation, intruder):
    operation(fpga, NAME)
    INTRUDERS[intruder](fpga)
    operation(fpga, NAME)


@each_operation
@pytest.mark.parametrize(("fault", "value"), [("flip_result_bit", 70), ("failing_reads", 1)])
def test_a_fault_while_a_key_is_sent_is_an_error_once(fpga, operation, fault, value):
    operation(fpga, NAME, 1)
    setattr(fpga.device.fabric.faults, fault, value)
    with pytest.raises(ntru.OverlayError):
        operation(fpga, NAME)
    assert not any(buffer.any() for buffer in fpga._driver._buffers)
    operation(fpga, NAME)
